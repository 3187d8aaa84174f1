"""Answers as they are really written, read into moves. docs/grading.md lists the forms."""
