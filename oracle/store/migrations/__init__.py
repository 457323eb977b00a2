"""Each older format of the log, turned into the next."""
