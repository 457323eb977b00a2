"""Playing a line: the runner, and one handler for each kind of step."""
