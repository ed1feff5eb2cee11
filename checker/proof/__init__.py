"""Proving that the target refines the source."""
