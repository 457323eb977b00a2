"""A key goes only to its own server, and never to the screen."""

import os
import subprocess
import sys

import pytest

from oracle.engine.errors import Refusal
from oracle.gm.model.endpoint import resolve
from oracle.gm.model.settings import ModelSettings
from tests.model.server import Error, Raw, Server
from tests.model.table import TELLING, brief, question, ruling

KEY = "sk-made-up-4f9a8b7c6d5e4f3a2b1c"


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({}, "OPENAI_API_KEY"),
        ({"base_url": "https://eu.api.openai.com/v1/"}, "OPENAI_API_KEY"),
        ({"provider": "openrouter"}, "OPENROUTER_API_KEY"),
        ({"base_url": "https://openrouter.ai/api/v1"}, "OPENROUTER_API_KEY"),
        ({"provider": "ollama"}, ""),
        ({"provider": "lmstudio"}, ""),
        ({"provider": "llama.cpp"}, ""),
        ({"base_url": "https://models.example/v1"}, "ORACLE_API_KEY"),
        ({"base_url": "https://models.example/v1", "provider": "openai"}, "ORACLE_API_KEY"),
        ({"base_url": "https://api.openai.com.example/v1"}, "ORACLE_API_KEY"),
        ({"base_url": "http://api.openai.com/v1"}, "ORACLE_API_KEY"),
    ],
)
def test_the_address_decides_the_key(monkeypatch, settings, key):
    for name in ("OPENAI_API_KEY", "OPENROUTER_API_KEY", "ORACLE_API_KEY"):
        monkeypatch.setenv(name, name)
    assert resolve(ModelSettings("m", **settings)).key == key


def test_nothing_meant_for_openai_reaches_another_server(monkeypatch, server, make_gm):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Gateway: {KEY}\nAuthorization: Bearer {KEY}")
    assert make_gm().propose(question(), brief()).by == "model"
    assert KEY not in str(server.requests)
    assert "authorization" not in server.requests[0].headers


def test_a_redirect_or_a_proxy_gets_nothing(monkeypatch, server, make_gm):
    monkeypatch.setenv("ORACLE_API_KEY", KEY)
    with Server() as other:
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        server.script(Raw("", status=307, headers={"Location": f"{other.url}/chat/completions"}))
        gm = make_gm()
        assert gm.propose(question(), brief()).by == "house"
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert other.requests == other.gets == []
    assert "redirects" in gm.notices()[0]


@pytest.mark.parametrize(
    "reply",
    [
        Error(401, f"Incorrect key: {KEY}"),
        Error(500, f"Bad header 'Bearer {KEY}'"),
        Error(403, f"The key {KEY[:16]}*** is blocked"),
        ruling(effect=KEY),
        ruling(reason=f"Because {KEY} says so."),
        f"Ilse reads {KEY} on the wall.",
    ],
)
def test_an_echoed_key_is_not_shown(monkeypatch, server, make_gm, reply):
    monkeypatch.setenv("ORACLE_API_KEY", KEY)
    server.default = reply
    gm = make_gm()
    shown = [gm.propose(question(), brief()), *gm.narrate(TELLING, brief()), *gm.notices()]
    assert KEY[:16] not in f"{shown} {gm.status()} {gm.model.endpoint}"


def test_a_malformed_key_is_refused_without_being_shown(monkeypatch, make_gm):
    monkeypatch.setenv("ORACLE_API_KEY", f"“{KEY}”")
    with pytest.raises(Refusal, match="ORACLE_API_KEY holds") as refusal:
        make_gm()
    assert KEY not in str(refusal.value)


PLAY = """
import sys
from oracle.gm.model.gm import ModelGM
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import NarrationPreferences
from tests.model.table import *
assert not {"openai", "langchain_core"} & set(sys.modules)
gm = ModelGM(ModelSettings("scripted", sys.argv[1]), House(), NarrationPreferences())
print(gm.propose(question(), brief()).by, *gm.narrate(TELLING, brief()))
"""


def test_nothing_is_traced_or_logged(server, pytestconfig):
    with Server() as tracer:
        env = os.environ | {"ORACLE_API_KEY": KEY, "OPENAI_LOG": "debug"}
        for prefix in ("LANGSMITH", "LANGCHAIN"):
            env |= {f"{prefix}_TRACING_V2": "true", f"{prefix}_API_KEY": "made-up"}
            env |= {f"{prefix}_ENDPOINT": tracer.url, "LANGSMITH_TRACING": "true"}
        command = [sys.executable, "-c", PLAY, server.url]
        run = subprocess.run(command, env=env, cwd=pytestconfig.rootpath, capture_output=True)
    assert run.stdout.startswith(b"model Dust"), run.stderr
    assert KEY.encode() not in run.stderr
    assert tracer.requests == tracer.gets == []
