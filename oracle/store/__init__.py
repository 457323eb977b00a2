"""Files: the log, the transcript, and readers for what players write."""
