"""The rules of play. Pure: no files, clock, model or terminal."""
