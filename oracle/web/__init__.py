"""The game in a browser: a small server over the runner, and the page in `page/`."""
