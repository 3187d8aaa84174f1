"""What callers send and get: the schema of every request and answer, and the problems."""
