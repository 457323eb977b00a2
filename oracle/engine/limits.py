"""Bounds on input, well above real use. The manual lists them."""

LINE_CHARS = 50_000
NAME_CHARS = 200
FILE_BYTES = 5_000_000
DICE = 1_000
SIDES = 1_000_000
NESTING = 20
FOES = 2_000
PARTY = 50
STAT = 10_000
