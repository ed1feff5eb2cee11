import os

from tests.environment import ROOT

# The commands that tests start must run this checkout, whichever is installed.
os.environ["PYTHONPATH"] = str(ROOT / "src")
