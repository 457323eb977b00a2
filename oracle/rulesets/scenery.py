"""What a fight does to its place. It changes no number."""

from dataclasses import replace
from typing import Literal

from oracle.engine.arena import Feature
from oracle.engine.arena_events import FeatureChanged
from oracle.engine.turn import AnyTurn
from oracle.rulesets.stunts import words_of

_WRECKING: dict[Literal["burning", "broken", "overturned"], tuple[str, str]] = {
    "burning": ("burns", "burn ignite alight ablaze torch kindle fire"),
    "broken": ("", "smash break shatter splinter demolish collapse"),
    "overturned": ("", "tip topple overturn upend flip upset kick shove"),
}


def _whole(turn: AnyTurn, use: str) -> Feature | None:
    return next((f for f in turn.world.arena.features if use in f.uses and not f.state), None)


def after_deed(turn: AnyTurn, text: str) -> None:
    """A deed that worked may have set fire to a feature that it names, or wrecked it."""
    said = words_of(text)
    for feature in turn.world.arena.features:
        head = feature.name.lower().partition(" of ")[0].split()[-1]
        before, named, _ = text.lower().partition(f" {head}")
        # "I kick the goblin off the cart" does nothing to the cart.
        recent = words_of(" ".join(before.split()[-5:])) | (said & {"alight", "ablaze"})
        if not named or recent & {"off", "from", "behind", "onto", "into", "against", "at"}:
            continue
        for state, (use, cues) in _WRECKING.items():
            fits = not use or use in feature.uses
            if fits and recent & set(cues.split()) and feature.state in ("", "overturned"):
                if state != feature.state:
                    turn.emit(FeatureChanged(replace(feature, state=state), "deed"))
                return


def block_the_way(turn: AnyTurn) -> None:
    if heavy := _whole(turn, "heavy"):
        turn.emit(FeatureChanged(replace(heavy, state="overturned"), "blocks"))


def worsen(turn: AnyTurn) -> None:
    """A fire spreads or starts; failing that, something is wrecked, if anything is left."""
    fire = next((f for f in turn.world.arena.features if f.state == "burning"), None)
    fuel, flame = _whole(turn, "burns"), _whole(turn, "flame")
    if fuel and fire:
        turn.emit(FeatureChanged(replace(fuel, state="burning"), "spreads", fire.name))
    elif fuel and flame:
        turn.emit(FeatureChanged(replace(flame, state="overturned"), "deed"))
        turn.emit(FeatureChanged(replace(fuel, state="burning"), "kindles", flame.name))
    elif frail := _whole(turn, "breaks"):
        turn.emit(FeatureChanged(replace(frail, state="broken"), "wrecks"))
