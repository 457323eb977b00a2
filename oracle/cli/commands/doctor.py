"""`oracle doctor`: try the configured model, or explain how to get one."""

from dataclasses import asdict
from textwrap import dedent

from oracle.cli import options as o
from oracle.cli import output
from oracle.gm.model.providers import OWN_KEY, PROVIDERS
from oracle.store.config import config_path, read_config


def doctor(
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    provider: o.Provider = None,
    timeout: o.Timeout = None,
    context: o.Context = None,
    style: o.Style = None,
    prompts: o.Prompts = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Try the configured model, and recommend a style for it."""
    config = read_config()
    settings = o.model_settings(model, base_url, provider, timeout, context, style, prompts, config)
    if not settings:
        if as_json:
            output.say_json({"model": None, "text": _choices()})
        else:
            output.say(_choices())
        return

    from oracle.gm.house.gm import HouseGM
    from oracle.gm.model.checkup import checkup

    preferences, lines = o.preferences_of(config), list[str]()
    report = checkup(
        settings, HouseGM(preferences), preferences, lines.append if as_json else output.say
    )
    if as_json:
        output.say_json({"model": settings.model, **asdict(report), "text": "\n".join(lines)})


def _choices() -> str:
    servers = (
        f"  --provider {p.name:12}"
        + (f"hosted and paid; needs {p.key_variable}" if p.key_variable else f"yours, at {p.url}")
        for p in PROVIDERS.values()
    )
    return (
        dedent(
            """\
        No model is set, so the house GM plays and nothing touches the network.
        A model makes freer rulings, and writes narration and dialogue. The dice stay the engine's.

        Name one with --model NAME or ORACLE_MODEL, and say where it is served:
        {servers}
          --base-url URL         any other OpenAI-compatible server; its key goes in {key}

        Then try it:  oracle doctor --provider ollama --model llama3.1
        To keep the choice, put it in {config}:
          provider = "ollama"
          model = "llama3.1"\
        """
        )
        .format(servers="\n".join(servers), key=OWN_KEY, config=config_path())
        .rstrip()
    )
