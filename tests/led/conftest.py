from contextlib import ExitStack

import pytest

from tests.led.table import Table
from tests.model.server import Server


@pytest.fixture
def sit(tmp_path):
    with ExitStack() as held:
        server = held.enter_context(Server())

        def sit(**options):
            table = Table(server, tmp_path, **options)
            held.enter_context(table.game)
            return table

        yield sit


@pytest.fixture
def table(sit):
    return sit()


@pytest.fixture
def hospice(sit):
    return sit(adventure="cold-supper")
