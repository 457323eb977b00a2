"""The steps that deal with places, people and things, with an adventure or without."""
