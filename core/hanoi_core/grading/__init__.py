"""Verdicts on answers, and audits of listings."""
