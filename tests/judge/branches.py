"""Pairs whose loops test and step their own counters, as MLIR's lowerings leave them."""

from mlir_prove.ir.syntax import parse, print_op
from tests.judge.mutants import Mutant, mutants
from tests.judge.runner import DidNotRun, rewritten
from tests.judge.trees import names_in

_LOWERINGS = ("--convert-scf-to-cf", "--convert-scf-to-cf", "--scf-for-to-while")


def lowered_family(source, random, count):
    """A source, lowered or not, and lowered targets. There are none if it has no loop to lower."""
    flag = random.choice(_LOWERINGS)

    def lowered(module):
        return parse(rewritten(print_op(module), flag))

    if names_in(source).isdisjoint(("scf.for", "scf.while")):
        return source, []
    try:
        target = lowered(source)
    except DidNotRun:
        return source, []
    found = [Mutant(target, (f"lowered {flag}",)), *mutants(target, random, count - 1)]
    return (target, found[1:]) if random.random() < 0.3 else (source, found)
