"""Which step makes which op."""

from collections.abc import Callable
from typing import TypeVar

from mlir_prove.checker.fuzz.builder import Step

S = TypeVar("S", bound=Step)

MAKERS: dict[str, Step] = {}


def makes(prefix: str, names: str) -> Callable[[S], S]:
    """The step gives each of these ops at least now and then."""

    def register(step: S) -> S:
        MAKERS.update(dict.fromkeys([prefix + name for name in names.split()], step))
        return step

    return register
