"""The servers that are known by name."""

from oracle.engine.record import record
from oracle.gm.local.catalog import LOCAL


@record
class Provider:
    name: str
    url: str
    key_variable: str = ""
    """Where its key is kept. That key goes to `url`'s host and to no other."""


PROVIDERS = {
    provider.name: provider
    for provider in (
        Provider("openai", "https://api.openai.com/v1", "OPENAI_API_KEY"),
        Provider("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
        Provider("anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
        Provider(
            "gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"
        ),
        Provider("ollama", "http://127.0.0.1:11434/v1"),
        Provider("lmstudio", "http://127.0.0.1:1234/v1"),
        Provider("llama.cpp", "http://127.0.0.1:8080/v1"),
        Provider(LOCAL, ""),  # Its address is known only once it has loaded.
    )
}

# The key for any other server that the player names by its address.
OWN_KEY = "ORACLE_API_KEY"
