"""The rules in play: a shipped rule set, under the player's own rules, foes and house switches."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from inspect import getfile
from pathlib import Path
from typing import Any

import tomli

from oracle.engine.errors import Refusal
from oracle.engine.names import find, hint, listed, match
from oracle.engine.ruleset import SHIPPED, AnyRuleset, from_outside, load, ruleset_class
from oracle.engine.slips import plain_key
from oracle.shipped import RULES
from oracle.store.document import Document, from_toml
from oracle.store.doubts import doubt, gathered
from oracle.store.faults import checked
from oracle.store.foe_files import RulesFile, foes_in, notes_in
from oracle.store.settings import is_setting
from oracle.store.text import CARD_SUFFIXES, is_file, is_folder, read_text

Data = dict[str, Any]

DEFAULT = "fray"


def installed() -> list[str]:
    """The default comes first. One from outside that cannot be loaded is left out."""
    names = list(SHIPPED)
    for name in sorted(from_outside()):
        with suppress(Refusal):
            names.append(ruleset_class(name).name)
    return names


def folder_of(name: str) -> Path:
    """Where a rule set's numbers, foes, parties and cases are: beside its class, if not shipped."""
    return RULES / name if name in SHIPPED else Path(getfile(ruleset_class(name))).parent


def other_rulesets(name: str) -> Iterator[AnyRuleset]:
    return (load(_shipped(other)) for other in installed() if other != name)


def read_rules(
    rules: str | None,
    house: Sequence[str],
    content: Sequence[Path],
    base: Data | None = None,
    party: str | None = None,
) -> tuple[AnyRuleset, list[str]]:
    """The rule set, and warnings. `base` is a resumed session's data, which is left unchanged.

    If `party` is a file, any foes in it come before those of `content`.
    """
    name, own = _chosen(rules, str(base.get("ruleset")) if base else DEFAULT)
    if base and name != base.get("ruleset"):
        raise Refusal(f"This session is played by the {base.get('ruleset')} rules, not {name}.")
    data = deepcopy(base) if base else _shipped(name)
    book = _Book(checked(data, load, lambda _: f"The {name} rules"))
    if own:
        book.amend(own)
    if house:
        switches = dict(_switch(text, book.ruleset) for text in house)
        book.amend(Document("--house", {"house": switches}))
    if party and is_file(party):
        book.add_party_foes(Path(party))
    for path in map(Path, content):
        if is_folder(path):
            book.add_folder(path)
        elif path.suffix.lower() not in CARD_SUFFIXES or not is_file(path):
            book.add_file(path, read_text(path))
    return book.ruleset, book.warnings


class _Book:
    """Each layer is checked as it is added, so a fault is always the last layer's."""

    def __init__(self, ruleset: AnyRuleset) -> None:
        self.ruleset = ruleset
        self.warnings: list[str] = []
        self._owners: dict[str, str] = {}

    def amend(self, layer: Document) -> None:
        data = deepcopy(self.ruleset.data)
        layer.respell_foes(data.get("foes", {}))
        _merge(data, layer.data)
        self.ruleset = checked(data, load, layer.where, self.ruleset.data)

    def add_foes(self, layers: Sequence[Document]) -> None:
        """A foe replaces one of the same name whole, so what is written is what plays."""
        foes, owners = dict(self.ruleset.data.get("foes", {})), dict(self._owners)
        warnings = []
        for layer in layers:
            layer.respell_foes(foes)
            foes |= layer.data["foes"]
            warnings += layer.warnings_except("character")
            for name in layer.data["foes"]:
                if (first := owners.setdefault(name, layer.source)) != layer.source:
                    warnings.append(f"{layer.where(('foes', name))}: replaces {name} of {first}.")
        if any(layer.data["foes"] for layer in layers):
            data = deepcopy(self.ruleset.data | {"foes": foes})
            self.ruleset = checked(data, load, layers[-1].where, self.ruleset.data)
        self.warnings += warnings
        self._owners = owners

    def add_file(self, path: Path, text: str) -> None:
        try:
            layer = foes_in(path, text, self.ruleset)
            self.add_foes([layer])
        except Refusal as refusal:
            raise Refusal(self._foreign(path, text) or str(refusal)) from None
        # The stat blocks of other rules read as prose, and the file may still hold tables.
        is_bare = not (layer.data["foes"] or is_setting(text))
        if is_bare and (foreign := self._foreign(path, text)):
            self.warnings.append(foreign)

    def add_party_foes(self, path: Path) -> None:
        """A bad foe does not keep the party from playing."""
        try:
            layer = foes_in(path, read_text(path), self.ruleset)
            if layer.data["foes"]:
                self.add_foes([layer])
                names = listed(layer.data["foes"])
                self.warnings.append(f"{path} holds foes too, which this game now has: {names}.")
        except Refusal as refusal:
            self.warnings.append(f"{refusal} Its foes were left out.")

    def add_folder(self, folder: Path) -> None:
        """Most notes in a vault are not foes, and one bad file must not stop play."""
        layers = []
        with gathered() as doubts:
            notes = list(notes_in(folder))
        for path, text in notes:
            try:
                layer = foes_in(path, text, self.ruleset)
            except RulesFile:
                continue
            except Refusal:
                self._add_or_warn(path)
            else:
                layers += [layer] if layer.data["foes"] else []
        self._add_good(layers)
        for message in doubts:  # Only of the notes that are used.
            if message.startswith(tuple(f"{layer.source} " for layer in layers)):
                doubt(message)

    def _add_good(self, layers: list[Document]) -> None:
        """A check takes a while, so try them all at once, and halve them to find a bad one."""
        if len(layers) == 1:
            self._add_or_warn(Path(layers[0].source))
        elif layers:
            try:
                self.add_foes(layers)
            except Refusal:
                self._add_good(layers[: len(layers) // 2])
                self._add_good(layers[len(layers) // 2 :])

    def _add_or_warn(self, path: Path) -> None:
        try:
            self.add_file(path, read_text(path))
        except Refusal as refusal:
            self.warnings.append(f"{refusal} The file was left out.")

    def _foreign(self, path: Path, text: str) -> str:
        from oracle.store.imports import advice, foreign_kind

        for other in other_rulesets(self.ruleset.name):
            if _holds_foes(other, path, text):
                return f"{path} holds foes for the {other.name} rules, not {self.ruleset.name}."
        return advice(path, kind) if (kind := foreign_kind(text)) else ""


def _holds_foes(ruleset: AnyRuleset, path: Path, text: str) -> bool:
    with suppress(Refusal):
        layer = foes_in(path, text, ruleset)
        _Book(ruleset).add_foes([layer])
        return bool(layer.data["foes"])
    return False


def _shipped(name: str) -> Data:
    data: Data = {"ruleset": name}
    for file in ("rules.toml", "bestiary.toml"):
        if (path := folder_of(name) / file).is_file():
            _merge(data, tomli.loads(path.read_text(encoding="utf-8")))
    return data


def _chosen(rules: str | None, default: str) -> tuple[str, Document | None]:
    """The rule set to build on, and the player's own rules file if `rules` is one."""
    if not rules:
        return default, None
    if rules in SHIPPED or rules in from_outside():
        return rules, None
    if name := find(rules, installed(), prefix=not is_file(rules)):
        return name, None
    if not is_file(rules) and not Path(rules).suffix and Path(rules).name == rules:
        raise Refusal(f"There is no rule set or file '{rules[:60]}'.{hint(rules, installed())}")
    own = from_toml(read_text(rules), rules)
    own.data.pop("about", None)
    if "character" in own.data:
        raise own.refusal(("character",), "this is a party. Give it with --party.")
    try:
        return match(str(own.data.pop("ruleset", default)), installed(), "rule set"), own
    except Refusal as refusal:
        raise own.refusal(("ruleset",), str(refusal)) from None


def _switch(text: str, ruleset: AnyRuleset) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    # The shipped rules may have gained a switch since a session began.
    key, known = plain_key(key), list(_shipped(ruleset.name).get("house", {}))
    if not equals or not key or not value.strip():
        raise Refusal(f"--house takes KEY=VALUE, not '{text[:60]}'.")
    if key not in known:
        choices = hint(key, known) or f" The {ruleset.name} rules have none."
        raise Refusal(f"There is no house rule '{key[:60]}'.{choices}")
    return key, value.strip().strip("\"'“”‘’")


def _merge(data: Data, layer: Data) -> None:
    """Tables merge key by key. Anything else, a list too, is replaced whole."""
    spelling = {plain_key(key): key for key in data}
    for typed, value in layer.items():
        key = spelling.get(plain_key(typed), typed)
        if isinstance(value, dict) and isinstance(data.get(key), dict):
            _merge(data[key], value)
        else:
            data[key] = value
