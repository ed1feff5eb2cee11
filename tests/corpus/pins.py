"""Each corpus verdict, as a baseline. `python -m tests.corpus.pins SET...` renews them."""

import shutil
import sys
import tempfile
from pathlib import Path

from tests.checker.suites import run
from tests.environment import corpus

FOLDER = Path(__file__).parent


def checked(name, folder, *flags):
    """A baseline names files from its own place, so it goes beside a copy of the set."""
    shutil.copytree(corpus() / name, folder / name)
    baseline = shutil.copy(FOLDER / f"{name}.baseline", folder)
    return run("check", name, "--timeout=10", "--baseline", baseline, *flags, cwd=folder)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            checked(name, Path(folder), "--update-baseline")
            shutil.copy(Path(folder, f"{name}.baseline"), FOLDER)
