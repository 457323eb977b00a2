"""Slash commands as steps."""

from oracle.engine.steps import Slash


def read(line: str) -> Slash:
    name, _, rest = line[1:].replace("\t", " ").partition(" ")
    return Slash(name=name, arguments=rest.strip())
