"""A game master for solo tabletop play. The Python API is in `oracle.game`."""

__version__ = "0.1.0"
