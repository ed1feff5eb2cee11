"""How much the trust tests do: a seeded sample, or everything under `make soak`."""

import os
from random import Random

from mlir_prove.checker.modules import Text
from tests.environment import corpus

SOAK = os.environ.get("MLIR_PROVE_SOAK") == "1"


def shuffled_files(pattern, most_bytes=None):
    files = sorted(corpus().glob(pattern))
    Random(0).shuffle(files)
    return [file for file in files if most_bytes is None or file.stat().st_size <= most_bytes]


def module_in(path):
    return Text.read(path).parsed()
