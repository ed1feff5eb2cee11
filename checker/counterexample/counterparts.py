"""Which op of the source each op of the target stands for, judging by the order of the text."""

from collections.abc import Hashable
from difflib import SequenceMatcher

from mlir_prove.ir.errors import NOWHERE
from mlir_prove.ir.operation import FUNCTIONS, Operation, types_of
from mlir_prove.ir.schema import has_trait
from mlir_prove.semantics.state.program import Program

# Matching is quadratic in what is left between the common ends.
_MOST_UNMATCHED = 1500


def _listed(program: Program) -> list[Operation]:
    """Passes move, merge and drop constants at will."""
    return [
        op
        for op in program.operations
        if op.position is not NOWHERE and op.name not in FUNCTIONS
        if not has_trait(op.name, "ConstantLike") and not has_trait(op.name, "Terminator")
    ]


def _key(op: Operation) -> Hashable:
    return op.name, types_of(op.results)


class Counterparts:
    """`same` pairs ops of one kind. `instead` has the source's ops in the place of a new one.

    `gaps` has, for an op that the target has dropped, the op that follows its place.
    """

    def __init__(self, source: Program, target: Program) -> None:
        self.same: dict[Operation, Operation] = {}
        self.instead: dict[Operation, list[Operation]] = {}
        self.gaps: dict[Operation, Operation] = {}
        self.source, self.target = _listed(source), _listed(target)
        old, new = list(self.source), list(self.target)
        for _ in range(2):
            while old and new and _key(old[-1]) == _key(new[-1]):
                self.same[new.pop()] = old.pop()
            old.reverse()
            new.reverse()
        if len(old) + len(new) > _MOST_UNMATCHED:
            return
        following = dict(zip([None, *self.target], [*self.target, _exit(target)], strict=True))
        before_all = next((op for op, after in following.items() if new and after is new[0]), None)
        if not new and old:
            earlier = self.source.index(old[0])
            before_all = self.target[earlier - 1] if earlier else None
        matcher = SequenceMatcher(None, [*map(_key, old)], [*map(_key, new)], autojunk=False)
        for tag, start, end, first, last in matcher.get_opcodes():
            if tag == "equal":
                self.same.update(zip(new[first:last], old[start:end], strict=True))
                continue
            # No op of an expansion stands for the op that was expanded.
            if last - first <= 2 * (end - start):
                self.instead.update(dict.fromkeys(new[first:last], old[start:end]))
            names = {op.name for op in new[first:last]}
            place = following[new[first - 1] if first else before_all]
            self.gaps.update({op: place for op in old[start:end] if op.name not in names})


def _exit(program: Program) -> Operation:
    return program.function.regions[0].blocks[-1].operations[-1]
