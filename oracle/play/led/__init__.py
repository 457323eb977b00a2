"""Play that a large model, or an assistant, leads. `exchange.py` is the place to start reading."""
