"""A character sheet as a form, which a client can draw without knowing the rules."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal

from oracle.engine.record import record


@record
class FormField:
    key: str
    """Its key in a party file."""
    label: str
    kind: Literal["choice", "tick", "number", "points"]
    value: Any
    """For `points`: names, each with the points that are spent on it."""
    options: Mapping[Any, str] = field(default_factory=dict)
    """For a `choice`: each value, with its label."""
    budget: int = 0
    most: int = 0
    """For `points`: how many there are to spend, and how many one name can take."""
