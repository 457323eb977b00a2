"""A log that was played on in two places and then merged holds a history for each."""

import re
from collections.abc import Iterator

from oracle.store.log import Reader, decode

_MARKER = re.compile(rb"([<|=>])\1{6}(?:\s|$)")
_SIDES = {b"<": "ours", b"|": "base", b"=": "theirs", b">": "both"}


def histories(reader: Reader) -> list[Reader]:
    """A reader for each history. Damaged lines stay where they were found."""
    sides = (_side(reader.lines, side) for side in ("ours", "theirs"))
    found = [lines for side in sides for lines in _branches(side)]
    stories = [_story(lines) for lines in found]
    readers = []
    for number, (lines, story) in enumerate(zip(found, stories, strict=True)):
        if story not in stories[:number] and not any(story < other for other in stories):
            readers.append(reader.with_lines(lines))
    return readers


def _side(lines: list[bytes], side: str) -> Iterator[bytes]:
    """The file as it would be with each conflict settled for one side."""
    within = "both"
    for line in lines:
        marker = _MARKER.match(line)
        if marker and (marker[1] == b"<" or within != "both"):
            within = _SIDES[marker[1]]
        elif within in ("both", side):
            yield line


def _branches(lines: Iterator[bytes]) -> Iterator[list[bytes]]:
    """With no markers, a history begins where a record's number is used again for another."""
    branch: list[bytes] = []
    places: dict[int, int] = {}
    for line in lines:
        record = decode(line.rstrip())
        if record and type(number := record.get("n")) is int:
            at = places.setdefault(number, len(branch))
            if at < len(branch) and branch[at].rstrip() != line.rstrip():
                yield branch
                branch = branch[:at]
                places = {n: place for n, place in places.items() if place <= at}
        branch.append(line)
    yield branch or [b""]


def _story(lines: list[bytes]) -> set[bytes]:
    """What was played. Notes of the transcript's size tell no histories apart."""
    sound = (line.rstrip() for line in lines if decode(line.rstrip()))
    return {line for line in sound if not line.startswith(b'{"record":"written"')}
