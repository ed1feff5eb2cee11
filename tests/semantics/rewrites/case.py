"""A source, a rewrite of it that is right, and a near miss."""

from typing import NamedTuple

from tests.semantics.notation import function


class Case(NamedTuple):
    ops: list[str]
    source: str
    right: str
    wrong: str


def case(ops, signature, source, right, *changes, symbols=""):
    """The near miss is the right rewrite with each `old, new` of `changes` replaced."""
    wrong = right
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in wrong, (ops, old)
        wrong = wrong.replace(old, new)
    return Case(ops.split(), *[function(signature, b, symbols) for b in (source, right, wrong)])
