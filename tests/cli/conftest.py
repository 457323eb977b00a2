import os

import pytest

from tests.support import ORACLE


@pytest.fixture
def start(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    children = []

    def spawn(*arguments, **environment):
        env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | environment
        command = [*ORACLE[1:], *map(str, arguments)]
        options = {"env": env, "cwd": tmp_path, "encoding": "utf-8", "timeout": 120}
        children.append(pexpect.spawn(ORACLE[0], command, dimensions=(40, 80), **options))
        return children[-1]

    yield spawn
    for child in children:
        child.close(force=True)
