"""The `fighting-dice` rule set, after Choir of Fire. `actions.py` is the place to start reading."""
