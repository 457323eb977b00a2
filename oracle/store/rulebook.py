"""The rules in play: a shipped rule set, under the player's own rules, foes and house switches."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.names import find, hint, match
from oracle.engine.ruleset import Ruleset, load
from oracle.shipped import RULES
from oracle.store.document import Document, from_stat_blocks, from_toml, is_toml, plain_key
from oracle.store.loose_toml import Place
from oracle.store.mending import checked
from oracle.store.text import files_in, is_file, read_text

Data = dict[str, Any]

DEFAULT = "fray"
_FOE_FILES = (".toml", ".md", ".markdown", ".txt")


def installed() -> list[str]:
    names = (path.parent.name for path in RULES.glob("*/rules.toml"))
    return sorted(names, key=lambda name: (name != DEFAULT, name))


def other_rulesets(name: str) -> Iterator[Ruleset]:
    return (load(_shipped(other)) for other in installed() if other != name)


def read_rules(
    rules: str | None, house: Sequence[str], content: Sequence[Path], base: Data | None = None
) -> tuple[Ruleset, list[str]]:
    """The rule set, and warnings. `base` is a resumed session's data, which is left unchanged."""
    name, own = _chosen(rules, base["ruleset"] if base else DEFAULT)
    if base and name != base["ruleset"]:
        raise Refusal(f"This session is played by the {base['ruleset']} rules, not {name}.")
    book = _Book(base or _shipped(name))
    if own:
        book.add(own)
    for switch in house:
        book.add(_switch(switch, book.data))
    for path in map(Path, content):
        if path.is_dir():
            book.add_folder(path)
        else:
            book.add_foes(path, read_text(path))
    return book.ruleset, book.warnings


class _Book:
    """Each layer is checked as it is added, so a fault is always the last layer's."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self.ruleset = checked(data, load, lambda _: f"The {data['ruleset']} rules")
        self.warnings: list[str] = []
        self._owners: dict[str, str] = {}

    def add(self, layer: Document, *, whole_foes: bool = False) -> None:
        data = deepcopy(self.data)
        foes = _respelled_foes(layer, data.get("foes", {}))
        if whole_foes:
            data["foes"] = data.get("foes", {}) | foes
        else:
            _merge(data, layer.data)
        self.ruleset = checked(data, load, layer.where)
        self.data = data
        self.warnings += layer.warnings
        for name in foes:
            if self._owners.setdefault(name, layer.source) != layer.source:
                first = self._owners[name]
                self.warnings.append(f"{layer.where(('foes', name))}: replaces {name} of {first}.")

    def add_foes(self, path: Path, text: str) -> None:
        try:
            if layer := self._foes_in(path, text):
                self.add(layer, whole_foes=True)
        except Refusal:
            for other in installed():
                if other != self.data["ruleset"] and _holds_foes(other, path, text):
                    raise Refusal(
                        f"{path} holds foes for the {other} rules, not {self.data['ruleset']}."
                    ) from None
            raise

    def add_folder(self, folder: Path) -> None:
        """Most notes in a vault are not foes, and one bad file must not stop play."""
        for path in files_in(folder, _FOE_FILES):
            try:
                text = read_text(path)
            except Refusal:
                continue
            try:
                if path.suffix.lower() != ".toml" or "foe" in text.lower():
                    self.add_foes(path, text)
            except Refusal as refusal:
                self.warnings.append(f"{refusal} The file was left out.")

    def _foes_in(self, path: Path, text: str) -> Document | None:
        if not is_toml(path, text):
            layer = from_stat_blocks(text, str(path), self.ruleset.stat_blocks)
            foes = tuple(f"{layer.where(('foes', name))}:" for name in layer.data.get("foes", ()))
            layer.warnings = [warning for warning in layer.warnings if warning.startswith(foes)]
            return layer if foes else None
        layer = from_toml(text, str(path))
        if _named_rules(layer, self.data["ruleset"]) != self.data["ruleset"]:
            raise layer.refusal(("ruleset",), "these foes are for other rules.")
        if "character" not in layer.data:
            layer.allow_only(("foes", "about"))
        return layer if layer.data.get("foes") else None


def _holds_foes(ruleset_name: str, path: Path, text: str) -> bool:
    book = _Book(_shipped(ruleset_name))
    with suppress(Refusal):
        if layer := book._foes_in(path, text):
            book.add(layer, whole_foes=True)
            return True
    return False


def _shipped(name: str) -> Data:
    data: Data = {"ruleset": name}
    for file in ("rules.toml", "bestiary.toml"):
        if (path := RULES / name / file).is_file():
            _merge(data, tomllib.loads(path.read_text(encoding="utf-8")))
    return data


def _chosen(rules: str | None, default: str) -> tuple[str, Document | None]:
    """The rule set to build on, and the player's own rules file if `rules` is one."""
    if not rules:
        return default, None
    if name := find(rules, installed(), prefix=not is_file(rules)):
        return name, None
    if not is_file(rules) and not Path(rules).suffix and Path(rules).name == rules:
        raise Refusal(f"There is no rule set or file '{rules[:60]}'.{hint(rules, installed())}")
    own = from_toml(read_text(rules), rules)
    own.data.pop("about", None)
    return _named_rules(own, default), own


def _named_rules(document: Document, default: str) -> str:
    try:
        return match(str(document.data.pop("ruleset", default)), installed(), "rule set")
    except Refusal as refusal:
        raise document.refusal(("ruleset",), str(refusal)) from None


def _switch(text: str, data: Data) -> Document:
    key, equals, value = text.partition("=")
    key, known = plain_key(key).replace("-", "_"), list(data.get("house", {}))
    if not equals or not key or not value.strip():
        raise Refusal(f"--house takes KEY=VALUE, not '{text[:60]}'.")
    if key not in known:
        choices = hint(key, known) or f" The {data['ruleset']} rules have none."
        raise Refusal(f"There is no house rule '{key[:60]}'.{choices}")
    return Document("--house", {"house": {key: value.strip().strip("\"'“”‘’")}})


def _respelled_foes(layer: Document, known: Data) -> Data:
    """A player's "Trolls" is the bestiary's "troll"."""
    spelling = {name.casefold(): name for name in known}
    names = {name: spelling.get(name.casefold(), name) for name in layer.data.get("foes", {})}
    if names:
        layer.data["foes"] = {names[name]: foe for name, foe in layer.data["foes"].items()}
        layer.lines = {_renamed(place, names): line for place, line in layer.lines.items()}
    return dict(layer.data.get("foes", {}))


def _renamed(place: Place, names: dict[Any, str]) -> Place:
    return ("foes", names[place[1]], *place[2:]) if place[0] == "foes" and place[1:] else place


def _merge(data: Data, layer: Data) -> None:
    """Tables merge key by key. Anything else, a list too, is replaced whole."""
    for key, value in layer.items():
        if isinstance(value, dict) and isinstance(data.get(key), dict):
            _merge(data[key], value)
        else:
            data[key] = value
