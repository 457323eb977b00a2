"""Making a new adventure from the plot frames and tables in `rules/making/`."""
