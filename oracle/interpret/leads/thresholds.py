"""How likely a lead must be, for each use that is made of it."""

POSSIBLE, WORTH_A_LOOK, SURE, WORTH_AN_ANSWER = 0.05, 0.2, 0.35, 0.42
FAIRLY_SURE, GRAVE, VERY_SURE, CERTAIN = 0.5, 0.6, 0.7, 0.85
