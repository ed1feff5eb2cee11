"""What tests need from the machine. Where it is absent they skip, and in CI they fail."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def tool(name):
    return shutil.which(name) or missing(f"{name} is not installed")


def tosa_tool(name):
    """One of the programs of Arm's `tosa-tools`, which `make test` installs."""
    path = ROOT / ".venv-tosa" / "tosa_tools" / "bin" / name
    return path if path.exists() else missing("tosa-tools is not installed in .venv-tosa")


def corpus():
    return CORPUS if CORPUS.is_dir() else missing("the corpus is not beside this checkout")
