"""Playing an adventure: its clues, triggers, clock and endings."""
