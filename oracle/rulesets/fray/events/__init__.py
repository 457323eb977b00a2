"""What can happen under the fray rules. `account.py` and `facts.py` put it into words."""

from oracle.rulesets.fray.events.foes import (
    FightBegan,
    FoeRegained,
    FoesArrived,
    FoesHit,
    FoesLeft,
    FoesMoved,
    FoesRemained,
    Reserved,
)
from oracle.rulesets.fray.events.party import (
    Cause,
    Charmed,
    Healed,
    Hurt,
    Joined,
    Lapsed,
    Maimed,
    Reclaimed,
    SheetChanged,
    Stolen,
    WentDown,
)
from oracle.rulesets.fray.events.rounds import (
    Acted,
    Advanced,
    Cancelled,
    FrayRolled,
    Moved,
    OddsSet,
    RoundEnded,
    SatOut,
    Shifted,
    SkillRolled,
    SpecialRolled,
    SpecialStruck,
    SpecialWasted,
)

__all__ = [
    "Acted", "Advanced", "Cancelled", "Cause", "Charmed", "FightBegan", "FoeRegained",
    "FoesArrived", "FoesHit", "FoesLeft", "FoesMoved", "FoesRemained", "FrayRolled", "Healed",
    "Hurt", "Joined", "Lapsed", "Maimed", "Moved", "OddsSet", "Reclaimed",
    "Reserved", "RoundEnded", "SatOut", "SheetChanged", "Shifted", "SkillRolled",
    "SpecialRolled", "SpecialStruck", "SpecialWasted", "Stolen", "WentDown",
]  # fmt: skip
