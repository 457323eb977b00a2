"""`oracle new`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.cli.terminals import at_terminal, make_terminal
from oracle.engine.errors import Refusal
from oracle.engine.names import listed
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.turn import Absent
from oracle.play import recruiting, roster
from oracle.store.party import party_text, write_party
from oracle.store.rulebook import read_rules

# Each rule set has flags of its own, so they are read here and not by typer.
SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}


def new(
    context: typer.Context,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="The party file to write.")
    ] = None,
    flags: Annotated[bool, typer.Option("--flags", help="List this rule set's flags.")] = False,
    rules: o.Rules = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Build a character or a party, by questions or by flags.

    Each --name begins a character:
    oracle new --name Ada --warrior --armor light --skill "Spear=5" --gear spear -o party.toml
    """
    ruleset = read_rules(rules, (), ())[0]
    if flags:
        output.say("\n".join(f"--{f:10} {help}" for f, help in ruleset.builder.flags.items()))
        return
    given = _characters(ruleset, [output.mended(argument) for argument in context.args])
    if out and out.exists():
        raise Refusal(f"{out} already exists. Choose another name.")
    if given or not at_terminal():
        if not given:
            raise Refusal("Give at least --name. `oracle new --flags` lists the rest.")
        sheets = [ruleset.builder.build(Absent(), each) for each in given]
    else:
        terminal = make_terminal(plain)
        sheets = [dict(sheet) for sheet in roster.build_party(ruleset, terminal)]
        while not out or out.exists():
            out = Path(
                terminal.write(f"{out} exists. Save as?" if out else "Save as?", "party.toml")
            )
    _finish(ruleset, sheets, out, as_json)


def _finish(
    ruleset: AnyRuleset, sheets: list[dict[str, Any]], out: Path | None, as_json: bool
) -> None:
    built = [recruiting.character_of(ruleset, sheet) for sheet in sheets]
    names = [character.name for character, _ in built]
    if len({name.casefold() for name in names}) < len(names):
        raise Refusal(f"Two of {listed(names)} have the same name.")
    output.warn(warning for _, warnings in built for warning in warnings)
    if out:
        write_party(out, sheets)
    if as_json:
        output.say_json({"party": [ruleset.profile(character).json for character, _ in built]})
    elif out:
        output.say(f"Saved. To play: oracle play --rules {ruleset.name} --party {out}")
    else:
        output.say(party_text(sheets).rstrip())


def _characters(ruleset: AnyRuleset, arguments: list[str]) -> list[dict[str, list[str]]]:
    characters: list[dict[str, list[str]]] = []
    while arguments:
        word = arguments.pop(0)
        flag, equals, value = word.removeprefix("--").replace("armour", "armor").partition("=")
        if not word.startswith("--"):
            flag, value = "name", word
        elif not equals:
            value = arguments.pop(0) if arguments and not arguments[0].startswith("--") else "yes"
        if flag not in ruleset.builder.flags:
            known = listed(f"--{name}" for name in ruleset.builder.flags)
            raise Refusal(f"The {ruleset.name} rules have no --{flag[:60]}. They take {known}.")
        if not characters or (flag == "name" and "name" in characters[-1]):
            characters.append({})
        characters[-1].setdefault(flag, []).append(value)
    return characters
