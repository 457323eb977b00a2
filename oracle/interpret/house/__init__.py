"""Reading a line with no model, by three small classifiers learned from example lines."""
