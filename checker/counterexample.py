"""A replayed difference, as plain data."""

from typing import TYPE_CHECKING

from attrs import frozen

if TYPE_CHECKING:
    from checker.search.replay import Difference


@frozen
class Counterexample:
    kind: str
    reason: str
    inputs: tuple[str, ...] = ()


def counterexample_of(difference: "Difference") -> Counterexample:
    import numpy as np

    from checker.search.replay import arrays_of

    valuation = difference.valuation
    inputs = [f"{name} = {number}" for name, number in valuation.numbers.items()]
    inputs += [
        f"{n} = {np.array2string(c.values, threshold=30)}" for n, c in valuation.cells.items()
    ]
    if difference.fault is not None:
        condition = difference.fault.condition
        reason = f"{condition.failure} at {condition.op.name} (line {condition.op.position.line})"
        return Counterexample("undefined-behaviour", reason, tuple(inputs))
    seen = difference.observation
    assert seen is not None and difference.target is not None
    if seen.failure is not None:
        return Counterexample(seen.kind, f"{seen.subject} {seen.failure}", tuple(inputs))
    if difference.where is None:
        kind = "shape" if seen.kind == "value" else seen.kind
        return Counterexample(kind, f"{seen.subject} differs in shape", tuple(inputs))
    index = tuple(map(int, np.argwhere(difference.where)[0]))
    old, _ = arrays_of(difference.source, seen.expected)
    new, poison = arrays_of(difference.target, seen.actual)
    kind = "poison" if poison[index] and seen.kind == "value" else seen.kind
    inputs.append(f"before {old[index]}, after {'poison' if poison[index] else new[index]}")
    place = f" at {list(index)}" if index else ""
    return Counterexample(kind, f"{seen.subject} differs{place}", tuple(inputs))
