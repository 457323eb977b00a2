"""Game masters: they propose and narrate, and own no die or number."""
