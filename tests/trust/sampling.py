"""Files of the corpus, in a seeded order."""

from random import Random

from mlir_prove.checker.modules import Text
from tests.environment import corpus


def shuffled_files(pattern, most_bytes=None):
    files = sorted(corpus().glob(pattern))
    Random(0).shuffle(files)
    return [file for file in files if most_bytes is None or file.stat().st_size <= most_bytes]


def module_in(path):
    return Text.read(path).parsed()
