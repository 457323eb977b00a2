"""`oracle doctor`: try the configured model, or explain how to get one."""

from dataclasses import asdict
from textwrap import dedent

from oracle.cli import options as o
from oracle.cli import output
from oracle.cli.model_options import takes_model
from oracle.gm.model.providers import OWN_KEY, PROVIDERS
from oracle.gm.model.settings import ModelSettings
from oracle.store.config import config_path, read_config


@takes_model(needed=True)
def doctor(
    model: ModelSettings | None = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Try the configured model, and recommend a style for it."""
    config = read_config()
    if not model:
        if as_json:
            output.say_json({"model": None, "text": _choices()})
        else:
            output.say(_choices())
        return

    from oracle.gm.house.gm import HouseGM
    from oracle.gm.model.checkup import checkup

    preferences, lines = o.preferences_of(config), list[str]()
    report = checkup(
        model, HouseGM(preferences), preferences, lines.append if as_json else output.say
    )
    if as_json:
        output.say_json({"model": model.label, **asdict(report), "text": "\n".join(lines)})


def _choices() -> str:
    servers = (
        f"  --provider {p.name:12}"
        + (f"hosted and paid; needs {p.key_variable}" if p.key_variable else f"yours, at {p.url}")
        for p in PROVIDERS.values()
        if p.url
    )
    return (
        dedent(
            """\
        No model is set, so the house GM plays and nothing touches the network.
        A model makes freer rulings, and writes narration and dialogue. The dice stay the engine's.

        `oracle setup` helps you to choose one, and saves the choice.
        The built-in model needs no server or account:  oracle play --provider local

        Or name one with --model NAME or ORACLE_MODEL, and say where it is served:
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
