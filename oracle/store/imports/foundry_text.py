"""Foundry's rich text as plain words: its HTML, its links to documents and its inline rolls."""

import re
from html.parser import HTMLParser

from oracle.store.imports.table_pages import title

_INSIDE = r"((?:[^\[\]]|\[[^\[\]]*\])*+)"
_LABEL = r"(?:\{([^{}]*)\})?"
_ENRICHED = re.compile(rf"\[\[(?:/(\w+) ?)?{_INSIDE}\]\]{_LABEL}|[@&](\w+)\[{_INSIDE}\]{_LABEL}")
_MARKDOWN_LINK = re.compile(r"(?<![\w\[])\[([^\[\]]*)\]\([^()\s]*[:/][^()\s]*\)")
_INLINE_TAGS = ("a", "b", "code", "em", "i", "s", "span", "strong", "sub", "sup", "u")
_ROLLS = (
    "",
    "r",
    "roll",
    "gmr",
    "gmroll",
    "br",
    "broll",
    "blindroll",
    "sr",
    "selfroll",
    "pr",
    "publicroll",
)
_DIE = re.compile(r"\b\d*d\d", re.IGNORECASE)
_ID = re.compile(r"[A-Za-z0-9]{16}")
_OPTION = re.compile(
    r"\b(?:average|format|apply|activity|attackMode|traits|options)[=:][^\s|]+|\b(?:average|extended)\b"
)
_KEY = re.compile(r"\b[a-z]+[=:]", re.IGNORECASE)
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_NAMELESS = {"Actor": "a creature", "Item": "an item", "RollTable": "another table"}


class _Words(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.text, self._in_code = "", False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._in_code = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        self.text += "" if tag in _INLINE_TAGS else " "

    def handle_data(self, data: str) -> None:
        self.text += "" if self._in_code else data


class Teller:
    def __init__(self, tables: dict[str, str]) -> None:
        self._tables = tables
        """The names of the file's tables, by their ids."""
        self.nameless: list[str] = []
        """The links that give only an id, and so cannot be put in words."""

    def plain(self, html: str) -> str:
        text = _MARKDOWN_LINK.sub(r"\1", _Words(html).text)
        return " ".join(_ENRICHED.sub(self._enriched, text).split())

    def _enriched(self, found: re.Match[str]) -> str:
        if not found[4]:
            return _roll((found[1] or "").lower(), found[2], found[3] or "")
        if found[4] in ("Damage", "Check", "Template"):
            return found[6] or _roll(found[4].lower(), found[5], "")
        target = re.split(r"#| \w+=| inline\b| rollable\b", found[5])[0]
        last, kinds = target.rpartition(".")[2], [found[4], *target.split(".")]
        name = found[6] or ("" if _ID.fullmatch(last) else _KEY.sub("", last))
        if ("RollTable" in kinds and name) or last in self._tables:
            return f"[[{self._tables.get(last) or title(name)}]]"
        if not name:
            self.nameless.append(found[0])
        return name or next((_NAMELESS[k] for k in kinds if k in _NAMELESS), "a document")


def _roll(command: str, typed: str, label: str) -> str:
    """What Foundry shows for an inline roll. A label that hides a roll's dice is given them."""
    typed = _KEY.sub("", _OPTION.sub("", typed.partition("#")[0]))
    words = re.sub(r"[\[\]|{}]", " ", typed).replace("&", "and").split()
    formula = re.sub(r"^\(([^()]*)\)", r"\1", " ".join(words))
    if command in _ROLLS:
        return label if _DIE.search(label) else f"{label} ({formula})" if label else formula
    if label:
        return label
    if command in ("heal", "healing"):
        formula = re.sub(r"\btemp(?:hp)?\b", "temporary hit points", formula)
    elif command in ("save", "check", "skill", "tool", "concentration"):
        named = (next((a for a in _ABILITIES if a[:3].lower() == w), w.title()) for w in words)
        numbers = [f"DC {word}" for word in words if word.isdigit()]
        formula = " ".join([*numbers, *(word for word in named if word.isalpha())])
    return formula
