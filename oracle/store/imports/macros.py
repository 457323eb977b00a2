"""The macros in a card's text, such as `{{char}}`."""

import re

_MACRO = re.compile(r"\{\{([^{}]*)\}\}|<(char|bot|user)>", re.IGNORECASE)


class Macros:
    def __init__(self, char: str, user: str) -> None:
        self._names = {"char": char, "bot": char, "user": user}
        self.unknown: list[str] = []

    def filled(self, text: str) -> str:
        return _MACRO.sub(self._macro, text.replace("\r\n", "\n")).strip()

    def _macro(self, found: re.Match[str]) -> str:
        name, _, choices = (found[1] or found[2] or "").strip().partition(":")
        if name.lower() in self._names:
            filled = self._names[name.lower()]
            before = found.string[max(found.start() - 4, 0) : found.start()]
            opens = not found.start() or re.search(r'(?:[.!?]"? |\n)["*]?\Z', before)
            return filled[:1].upper() + filled[1:] if opens else filled
        if name.lower() in ("random", "pick"):
            first = re.split("::" if choices[:1] == ":" else r"(?<!\\),", choices.lstrip(":"))[0]
            return first.replace("\\,", ",").strip()
        self.unknown.append(found[0])
        return ""
