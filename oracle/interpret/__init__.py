"""From a typed line to a plan of steps: by slash command, the house reader or a model."""
