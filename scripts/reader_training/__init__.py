"""The parts of `scripts/train-reader`."""
