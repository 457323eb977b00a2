import pytest

from oracle.gm.model.gm import ModelGM
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import NarrationPreferences
from tests.model.server import Server
from tests.model.table import House


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def make_gm(server):
    def make(preferences=None, house=None, **settings):
        usual = {"model": "scripted", "base_url": server.url, "timeout": 20}
        chosen = ModelSettings(**usual | settings)
        return ModelGM(chosen, house or House(), preferences or NarrationPreferences())

    return make


@pytest.fixture
def gm(make_gm):
    return make_gm()
