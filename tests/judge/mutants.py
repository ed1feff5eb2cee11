"""Valid modules that are one or two changes away from a program."""

from typing import NamedTuple

from mlir_prove.ir import InputError
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax import print_op
from mlir_prove.ir.verifier import verify
from tests.judge import structure_changes, value_changes
from tests.judge.lanes import is_checkable
from tests.judge.trees import edited, sites

CHANGES = value_changes.CHANGES | structure_changes.CHANGES
_TRIES = 6


class Mutant(NamedTuple):
    """`changes` names each change and the op that it was made to."""

    module: Operation
    changes: tuple


def is_valid(module):
    try:
        verify(module)
    except InputError:
        return False
    return True


def _changed(mutant, random, changes):
    """The kind of change is drawn before the place, so that rare kinds get their share."""
    places = list(sites(mutant.module))
    random.shuffle(places)
    for change in sorted(changes, key=lambda change: random.expovariate(changes[change])):
        for site in places:
            if edits := list(change(site)):
                module = edited(mutant.module, random.choice(edits))
                if is_valid(module) and is_checkable(module):
                    return Mutant(module, (*mutant.changes, f"{change.__name__} {site.op.name}"))
                break
    return mutant


def mutants(module, random, count, changes=CHANGES):
    """At most `count`, all different, and none with a fault that no check would find."""
    found = {print_op(module): None}
    for _ in range(count * _TRIES):
        mutant = _changed(Mutant(module, ()), random, changes)
        if random.random() < 0.2:
            mutant = _changed(mutant, random, changes)
        found.setdefault(print_op(mutant.module), mutant)
        if len(found) > count:
            break
    return [mutant for mutant in found.values() if mutant]
