"""Mistakes on the command line."""


class UsageError(Exception):
    """Ends a command with its message and exit code 2."""
