"""The files that a `verify` job takes: batches of answers, and tables of play."""
