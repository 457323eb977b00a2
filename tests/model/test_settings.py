from pathlib import Path

import pytest

from oracle.engine.errors import Refusal
from oracle.gm.model.endpoint import resolve
from oracle.gm.model.settings import ModelSettings


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ({"model": " "}, "Name the model"),
        ({"provider": "olama"}, "Did you mean ollama"),
        ({"style": "thin"}, "full, lean or prose"),
        ({"timeout": 0}, "timeout"),
        ({"timeout": float("nan")}, "timeout"),
        ({"timeout": "60"}, "timeout"),
        ({"context": 100}, "at least 1024"),
        ({"base_url": "localhost:11434"}, "must look like"),
        ({"base_url": "http://localhost:port/v1"}, "must look like"),
        ({"base_url": "https://me:hunter2@models.example/v1"}, "ORACLE_API_KEY"),
        ({"base_url": "https://models.example/v1?key=hunter2"}, "ORACLE_API_KEY"),
        ({"prompts": Path("no such folder")}, "no folder of prompts"),
    ],
)
def test_bad_values_are_refused(bad, words):
    with pytest.raises(Refusal, match=words) as refusal:
        ModelSettings(**{"model": "m", **bad})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("tail", ["", "/", "/v1/", "/v1/chat/completions"])
def test_a_known_server_is_recognised_however_its_address_ends(tail):
    endpoint = resolve(ModelSettings("m", f"http://localhost:11434{tail}"))
    assert (endpoint.url, endpoint.provider) == ("http://localhost:11434/v1", "ollama")
