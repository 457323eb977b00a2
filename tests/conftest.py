import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folders(tmp_path_factory, monkeypatch):
    """No test sees the player's config, cache, keys or sessions."""
    home = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(
            (
                "ORACLE_",
                "OPENAI_",
                "OPENROUTER_",
                "ANTHROPIC_",
                "GEMINI_",
                "LANGSMITH_",
                "LANGCHAIN_",
            )
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("ORACLE_CONFIG", str(home / "config.toml"))
    monkeypatch.setenv("ORACLE_SESSIONS", str(home / "sessions"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
