"""The one world: checking and applying changes, what is in reach, and how it looks."""
