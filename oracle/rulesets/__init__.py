"""One package for each rule set. Nothing imports them: each is found by its name."""
