"""Adventures: checking one, proving that it can be won, and playing it."""
