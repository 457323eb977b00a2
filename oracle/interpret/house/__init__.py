"""Reading a line with no language model, by a small network learned from example lines."""
