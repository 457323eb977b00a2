import pytest

from oracle.game.setup import Setup
from oracle.mcp.server import make_server
from oracle.mcp.table import Table
from tests.mcp.assistant import connected


@pytest.fixture
def host(tmp_path):
    with connected(make_server(Table(tmp_path, Setup(seed=1)))) as host:
        host.call("open_session", name="s")
        yield host
