"""The check of a model's prose against what the engine says happened."""
