"""Joins the package in a copy of the checkout, and says there which bug is planted."""

import builtins
import os

_logged = set()


def is_planted(name):
    """While tests are traced it logs the test that has come here, whichever its process."""
    if log := os.environ.get("PLANTED_LOG"):
        line = f"{name} {os.environ.get('PLANTED_TEST', '')}\n"
        if line not in _logged:
            _logged.add(line)
            with open(log, "a", encoding="utf-8") as file:
                file.write(line)
    return name == os.environ.get("PLANTED_BUG")


builtins.is_planted = is_planted
