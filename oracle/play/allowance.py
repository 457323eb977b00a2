"""How many decisions a model is asked for in a line of plain words: one for each step.

With the reading and the telling, a one-step line then costs at most three requests.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from oracle.engine.clauses import JOINTS, Clause, Situation


@dataclass(slots=True)
class Allowance:
    left: float = math.inf
    for_rulings: int = 0
    """A ruling matters most, so no lesser question may use up its request."""

    @classmethod
    def of(cls, clauses: Sequence[Clause], situation: Situation) -> Self:
        kinds = [clause.kind for clause in clauses if clause.kind not in JOINTS]
        ruled = ("attempt", "press", "attack") if situation == "fight" else ("attempt", "press")
        return cls(max(len(kinds), 1), sum(kind in ruled for kind in kinds))

    def spend(self, topic: str) -> bool:
        """Whether the model gets this question. If not, the house GM does."""
        if topic.endswith("/ruling"):
            self.for_rulings = max(self.for_rulings - 1, 0)
        if self.left <= self.for_rulings:
            return False
        self.left -= 1
        return True
