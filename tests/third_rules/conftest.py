import os
import subprocess
import sys

import pytest

from oracle.engine.ruleset import from_outside
from tests.support import ROOT
from tests.web.conftest import browser, page, serve  # noqa: F401


@pytest.fixture(scope="session")
def target(tmp_path_factory):
    """A folder into which pip has installed the example."""
    folder = tmp_path_factory.mktemp("site")
    install = ["install", "-q", "--no-index", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", *install, ROOT / "examples" / "pluck"], check=True)
    return folder


@pytest.fixture(autouse=True)
def _on_the_path(target, monkeypatch):
    monkeypatch.syspath_prepend(target)
    monkeypatch.setenv("PYTHONPATH", f"{target}{os.pathsep}{ROOT}")
    from_outside.cache_clear()
    yield
    from_outside.cache_clear()
