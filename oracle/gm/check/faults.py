"""How each fault of a passage is named to the player."""

FAULTS = {
    "noise": "was not a story",
    "aside": "was not a story",
    "menu": "was not a story",
    "repeat": "repeated itself",
    "secret": "said too much",
    "line": "crossed one of your lines",
    "number": "made up a number",
    "death": "told of a death that did not happen",
    "wound": "told of a wound that did not happen",
    "unharmed": "left out a wound",
    "actor": "told it of the wrong character",
    "outcome": "contradicted the dice",
    "dead": "had the fallen act",
    "absent": "brought in a foe who is not here",
    "record": "told of something that did not happen",
    "agency": "decided for your character",
}
