"""The standard actions. Each checks, carries out its changes, and reports, in that order."""
