import gc
import os

from tests.environment import ROOT

# The commands that tests start must run this checkout, whichever is installed.
os.environ["PYTHONPATH"] = str(ROOT / "src")
# Each process that loads NumPy would start a thread for every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """As in the command. Each full collection would go through all that pytest has gathered."""
    gc.set_threshold(50_000)
    gc.freeze()
