"""Proving a rule for every rank at once. docs/every-rank.md gives the argument."""
