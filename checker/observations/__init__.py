"""What a caller can observe of two outcomes. Proofs and concrete runs compare the same things."""

from collections.abc import Iterator

from mlir_prove.checker.observations.calls import of_calls
from mlir_prove.checker.observations.observation import Observation, contents_of
from mlir_prove.checker.observations.on_return import on_return
from mlir_prove.checker.outcome import Outcome
from mlir_prove.checker.pair import Pair

__all__ = ["Observation", "contents_of", "observations"]


def observations(pair: Pair, source: Outcome, target: Outcome) -> Iterator[Observation]:
    return (part for whole in _wholes(pair, source, target) for part in whole.by_parts())


def _wholes(pair: Pair, source: Outcome, target: Outcome) -> Iterator[Observation]:
    yield from of_calls(source.run, target.run)
    if not (source.has_stopped or target.has_stopped or source.run.modelling.stops):
        yield from on_return(pair, source, target)
