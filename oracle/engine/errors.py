"""The errors that a player may see. Each message names the cause in plain words."""


class OracleError(Exception):
    """Something failed through no fault of the input, such as a full disk."""


class Refusal(OracleError):
    """The input is bad or against the rules. Nothing has changed."""


class Misplaced(Refusal):
    """A refusal of one part of a file's data, such as ("foes", "troll", "level")."""

    def __init__(self, cause: str, *place: str | int) -> None:
        super().__init__(cause)
        self.place = place


class AlreadySo(Refusal):
    """There is nothing to do. After an earlier step of the line, that is not worth saying."""


class RoundIsDue(Refusal):
    """Everyone has acted, so the deed must wait for the command that Enter plays."""
