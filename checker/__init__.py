"""Questions about rewrites, and their answers."""

from checker.api import check
from checker.results import Result, Verdict

__all__ = ["Result", "Verdict", "check"]
