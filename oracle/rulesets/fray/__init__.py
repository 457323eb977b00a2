"""The `fray` rule set, after Gundobad Games. `round.py` is the place to start reading."""
