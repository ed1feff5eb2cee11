"""Small changes to one op of the target, any of which might undo the fault."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from mlir_prove.checker.counterexample.counterparts import Counterparts
from mlir_prove.checker.counterexample.history import History
from mlir_prove.checker.counterexample.slots import BOUNDS, Slot, slots_of
from mlir_prove.ir.operation import SEGMENTS, Operation, Value, types_of
from mlir_prove.ir.schema import has_trait, known_schema
from mlir_prove.semantics.values import Scalar

# Ops of one signature that are easily taken for each other.
_KIN = [
    [f"arith.{name}" for name in group.split()]
    for group in (
        *("addf subf mulf divf", "maximumf minimumf maxnumf minnumf", "addi subi muli"),
        *("floordivsi divsi remsi ceildivsi divui remui", "minsi maxsi minui maxui"),
        *("andi ori xori", "shli shrsi shrui", "extsi extui", "sitofp uitofp", "fptosi fptoui"),
        "index_cast index_castui",
    )
]
_MOST_GUESSES = 4


class Edit(NamedTuple):
    """`new` replaces `op`, of which `complaint` is said. `model` is the source's like op."""

    op: Operation
    new: list[Operation]
    complaint: str
    remedy: str
    model: Operation | None = None

    @property
    def replaced(self) -> list[Value]:
        return [value for value in self.op.operands if value not in self.new[-1].operands]


class Editor:
    def __init__(self, source: History, target: History, counterparts: Counterparts) -> None:
        self._source, self._target, self._counterparts = source, target, counterparts

    def from_source(self, suspects: Sequence[Operation]) -> Iterator[Edit]:
        """Where an op departs from its counterpart. A wrong op makes wrong numbers after it."""
        same, instead = self._counterparts.same, self._counterparts.instead
        for op in suspects:
            for model in instead.get(op, ()):
                if _is_elementwise(op) and _is_elementwise(model) and _fits(op, model):
                    yield _renamed(op, model.name, model)
        for op in [op for op in suspects if op in same and _fits(op, same[op])]:
            yield from _with_attributes(op, same[op])
        numbers = [edit for op in suspects if op in same for edit in self._numbers(op, same[op])]
        yield from sorted(numbers, key=lambda edit: not has_trait(edit.op.name, "LoopLike"))

    def _numbers(self, op: Operation, model: Operation) -> Iterator[Edit]:
        theirs = {slot.name: _last_number(self._source, slot) for slot in slots_of(model)}
        for slot in slots_of(op):
            own, other = _last_number(self._target, slot), theirs.get(slot.name)
            is_counter = isinstance(slot.given, Value) and slot.given not in self._target.makers
            varies = is_counter and _number(self._target, slot) is None
            if own is not None and other is not None and own != other and not varies:
                yield self._shifted(slot, other - own)._replace(model=model)

    def guessed(self, suspects: Sequence[Operation]) -> Iterator[Edit]:
        """The likeliest change of each op, then the next likeliest. New ops go first, and loops."""
        for is_old in (False, True):
            ops = [op for op in suspects if (op in self._counterparts.same) == is_old]
            ops.sort(key=lambda op: not has_trait(op.name, "LoopLike"))
            pending = [guesses for op in ops for guesses in self._guesses(op)]
            for turn in range(_MOST_GUESSES):
                yield from (guesses[turn] for guesses in pending if turn < len(guesses))

    def _guesses(self, op: Operation) -> Iterator[list[Edit]]:
        for kin in [kin for kin in _KIN if op.name in kin]:
            edits = [_renamed(op, name) for name in kin if name != op.name]
            if len(op.operands) == 2 and not has_trait(op.name, "Commutative"):
                swapped = evolve(op, operands=op.operands[::-1])
                names = " and ".join([operand.name for operand in op.operands])
                edits.append(Edit(op, [swapped], f"the operands are {names}", "them swapped"))
            yield edits
        for slot in slots_of(op):
            yield list(self._of_bound(slot) if slot.kind in BOUNDS else self._of_index(slot))

    def _of_bound(self, slot: Slot) -> Iterator[Edit]:
        """A loop most often spans an axis that it uses, in steps of the slices that it takes."""
        own, inside = _number(self._target, slot), list(slot.op.walk())
        values = [v for op in inside for v in (op.results if slot.kind == "step" else op.operands)]
        extents = {n for value in values for n in self._target.extents_of(value)}
        if slot.kind == "lower bound":
            yield from [self._set(slot, 0)] * (own != 0)
            yield from [self._shifted(slot, -1)] * (own not in (0, 1))
        elif slot.kind == "step" and own is not None:
            below = sorted([n for n in extents if 0 < n < own], key=lambda n: (own % n, -n))
            steps = dict.fromkeys([*below[:1], own // 2, *below[1:2], 1, *sorted(extents)])
            yield from (self._set(slot, n) for n in steps if 0 < n != own)
        else:
            yield self._shifted(slot, 1)
            near = sorted(extents - {own, (own or 0) + 1}, key=lambda n: abs(n - (own or 0)))
            yield from [self._set(slot, n) for n in near[:2] if own is not None]
            yield self._shifted(slot, -1)

    def _of_index(self, slot: Slot) -> Iterator[Edit]:
        """Another index that the op, or one that feeds it, is given."""
        if isinstance(given := slot.given, Value):
            feeders = [self._target.makers[v] for v in slot.op.operands if v in self._target.makers]
            nearby = [v for op in (slot.op, *feeders) for s in slots_of(op) for v in [s.given]]
            for value in dict.fromkeys(nearby):
                if isinstance(value, Value) and value is not given and value.type == given.type:
                    complaint = f"the {slot.name} is {given.name}"
                    yield Edit(slot.op, slot.holding(value), complaint, value.name)

    def _set(self, slot: Slot, number: int) -> Edit:
        return Edit(slot.op, slot.holding(number), self._complaint(slot), str(number))

    def _shifted(self, slot: Slot, amount: int) -> Edit:
        if (own := _number(self._target, slot)) is not None:
            return self._set(slot, own + amount)
        remedy = f"{abs(amount)} {'more' if amount > 0 else 'less'}"
        return Edit(slot.op, slot.shifted(amount), self._complaint(slot), remedy)

    def _complaint(self, slot: Slot) -> str:
        given, number = slot.given, _number(self._target, slot)
        if number is not None:
            return f"the {slot.name} is {number}"
        return f"the {slot.name} is {given.name if isinstance(given, Value) else 'computed'}"


def _is_elementwise(op: Operation) -> bool:
    return has_trait(op.name, "Elementwise")


def _fits(op: Operation, model: Operation) -> bool:
    ours, theirs = [(types_of(o.operands), types_of(o.results)) for o in (op, model)]
    return ours == theirs


def _renamed(op: Operation, name: str, model: Operation | None = None) -> Edit:
    declared = known_schema(name).attributes
    attributes = {k: v for k, v in (model or op).attributes.items() if k in declared}
    new = evolve(op, name=name, attributes=attributes)
    return Edit(op, [new], f"the op is '{op.name}'", f"'{name}'", model)


def _with_attributes(op: Operation, model: Operation) -> Iterator[Edit]:
    """Those that hold indices are left to the slots."""
    held = {slot.attribute for slot in slots_of(op)}
    names = sorted((op.attributes.keys() | model.attributes.keys()) - held - {SEGMENTS})
    apart = [name for name in names if op.attributes.get(name) != model.attributes.get(name)]
    if apart and not any(name.startswith("static") for name in apart):
        kept = {name: value for name, value in op.attributes.items() if name not in apart}
        taken = {name: model.attributes[name] for name in apart if name in model.attributes}
        complaint = f"{' and '.join([f'`{name}`' for name in apart])} changed"
        yield Edit(op, [evolve(op, attributes=kept | taken)], complaint, "the old value", model)


def _number(run: History, slot: Slot) -> int | None:
    """What the slot holds, if that is always the same."""
    return run.steady_number(slot.given) if isinstance(slot.given, Value) else slot.given


def _last_number(run: History, slot: Slot) -> int | None:
    value = run.values.get(slot.given) if isinstance(slot.given, Value) else None
    is_known = isinstance(value, Scalar) and not value.term.free
    return run.decided(value.term).value if is_known else _number(run, slot)  # type: ignore[union-attr]
