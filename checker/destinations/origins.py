"""Whose buffer each value is in, as far as the text of a function tells."""

from functools import cached_property, reduce
from operator import or_

from attrs import evolve, frozen

from mlir_prove.checker.destinations.conflicts import Conflicts, named
from mlir_prove.checker.destinations.uses import (
    Allowance,
    Summary,
    Use,
    Uses,
    external_summary,
    is_tensor,
)
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.state.program import Program, has_body


@frozen
class Origin:
    """A value lies in one of `arguments`, or else where `elsewhere` says.

    If it `is_whole`, it is all of its one argument. `writer` is the last op to write it there.
    `obstacle` is an op that the prediction cannot follow, so that the rest says nothing.
    """

    arguments: frozenset[Value] = frozenset()
    is_whole: bool = False
    elsewhere: str | None = None
    writer: Operation | None = None
    obstacle: Operation | None = None

    def __or__(self, other: "Origin") -> "Origin":
        return Origin(
            self.arguments | other.arguments,
            self.is_whole and other.is_whole and self.arguments == other.arguments,
            self.elsewhere or other.elsewhere,
            self.writer or other.writer,
            self.obstacle or other.obstacle,
        )


class Prediction:
    """The origins in a function and in all that it calls."""

    def __init__(self, program: Program) -> None:
        self.program, self.allowance = program, Allowance()
        self._recursive: dict[Operation, bool] = {}
        self._functions: dict[Operation, Origins] = {}
        self._summaries: dict[Operation, Summary] = {}

    def of(self, function: Operation) -> "Origins":
        if function not in self._functions:
            self._functions[function] = Origins(function, self)
        return self._functions[function]

    @property
    def entry(self) -> "Origins":
        return self.of(self.program.function)

    def callee(self, call: Operation) -> Operation:
        return self.program.resolve(call, "callee")

    def is_recursive(self, function: Operation) -> bool:
        if function not in self._recursive:
            reached = Program(function, self.program.symbols).operations
            callees = [self.callee(op) for op in reached if op.name == "func.call"]
            self._recursive[function] = function in callees
        return self._recursive[function]

    def summary(self, call: Operation) -> Summary:
        callee = self.callee(call)
        if callee not in self._summaries:
            # This also stands for a recursive call, while its callee is being summarised.
            self._summaries[callee] = external_summary(callee, call)
            if has_body(callee):
                self._summaries[callee] = Origins(callee, self).summary()
        return self._summaries[callee]


class Origins:
    """The origins in one function."""

    def __init__(self, function: Operation, prediction: Prediction) -> None:
        self.function, self._prediction = function, prediction
        self.uses = Uses(function, prediction.summary, prediction.allowance)
        self._known: dict[Value, Origin] = {}
        self._all_of: dict[tuple[Value, Value], bool] = {}

    @cached_property
    def returned(self) -> tuple[Value, ...] | None:
        """`None` if the function returns from several places."""
        exits = [op for op in self.uses.ops if op.name == "func.return"]
        return exits[0].operands if len(exits) == 1 else None

    @cached_property
    def _jump(self) -> Operation | None:
        """Conflicts are found only where control flow is structured."""
        return next((op for op in self.uses.ops if op.successors), None)

    @cached_property
    def copies(self) -> dict[Use, str]:
        return Conflicts(self.uses).copies

    def __getitem__(self, value: Value) -> Origin:
        if value not in self._known:
            self._known[value] = self._origin(value)
        return self._known[value]

    def result(self, number: int) -> Origin:
        return (
            Origin(obstacle=self.function) if self.returned is None else self[self.returned[number]]
        )

    def init_of(self, value: Value) -> Use | None:
        """The operand of a loop that starts off its result, or the argument of its body."""
        loop = self.uses.owner[value]
        if not has_trait(loop.name, "TiedInits"):
            return None
        row = loop.body.arguments if self.uses.is_argument(value) else loop.results
        return Use(loop, len(loop.operands) + row.index(value) - len(row))

    def _origin(self, value: Value) -> Origin:
        op = self.uses.owner[value]
        if value in self.function.body.arguments:
            return Origin(frozenset({value}), is_whole=True)
        if init := self.init_of(value):
            origin = self._through(init)
            if not is_tensor(value):
                return origin if self._is_carried_in_place(init) else Origin(obstacle=op)
            if origin.arguments and not self._is_carried_in_place(init):
                return Origin(elsewhere=f"the buffer that {named(op)} yields")
            return origin
        if self.uses.is_argument(value) or _is_not_followed(op):
            return Origin(obstacle=op)
        if has_trait(op.name, "SameBuffer"):
            return self[op.operands[0]]
        if op.name == "func.call" and has_body(self._prediction.callee(op)):
            return self._returned_by(op, op.results.index(value))
        if _is_view(op):
            return evolve(self[op.operands[0]], is_whole=False)
        if isinstance(value.type, MemRefType) and not has_trait(op.name, "OwnBuffer"):
            choices = [self[choice] for choice in _choices(op, value)]
            return reduce(or_, choices) if choices else Origin(obstacle=op)
        found = None
        for alias in self.uses.backward.get(value, ()):
            origin = self._through(alias.use)
            origin = evolve(origin, is_whole=False) if alias.relation == "view" else origin
            found = origin if found is None else found | origin
        return found or Origin(elsewhere=f"the buffer of {named(op)}")

    def _through(self, use: Use) -> Origin:
        origin = self[use.value]
        if not origin.arguments or not is_tensor(use.value):
            return origin
        if self._jump is not None:
            return Origin(obstacle=self._jump)
        if use in self.copies:
            return Origin(elsewhere=f"a copy made for {named(use.op)}, as {self.copies[use]}")
        return evolve(origin, writer=use.op) if self.uses.writes(use) else origin

    def _is_carried_in_place(self, init: Use) -> bool:
        loop, from_end = init.op, init.number - len(init.op.operands)
        if loop.name == "scf.forall":
            return True
        return self._is_all_of(
            loop.body.operations[-1].operands[from_end], loop.body.arguments[from_end]
        )

    def _is_all_of(self, value: Value, carried: Value) -> bool:
        if (value, carried) not in self._all_of:
            self.uses.spend()
            self._all_of[value, carried] = self._leads_back(value, carried)
        return self._all_of[value, carried]

    def _leads_back(self, value: Value, carried: Value) -> bool:
        if value is carried or self.uses.is_argument(value):
            return value is carried
        op, earlier = self.uses.owner[value], self.uses.backward.get(value, [])
        if init := self.init_of(value):
            is_kept = init not in self.copies and self._is_carried_in_place(init)
            return is_kept and self._is_all_of(init.value, carried)
        if not is_tensor(value):
            choices = op.operands if op.name == "memref.cast" else _choices(op, value)
            return bool(choices) and all(self._is_all_of(each, carried) for each in choices)
        if op.name == "func.call" and earlier:
            callee = self._prediction.of(self._prediction.callee(op))
            if callee is self or not callee.result(op.results.index(value)).is_whole:
                return False
        return bool(earlier) and all(
            alias.relation != "view"
            and alias.use not in self.copies
            and self._is_all_of(alias.use.value, carried)
            for alias in earlier
        )

    def _returned_by(self, call: Operation, number: int) -> Origin:
        callee = self._prediction.callee(call)
        if self._prediction.is_recursive(callee):
            return Origin(obstacle=call)
        inner = self._prediction.of(callee).result(number)
        found = evolve(inner, arguments=frozenset()) if not inner.is_whole else None
        for position, argument in enumerate(callee.body.arguments):
            if argument in inner.arguments:
                outer = self._through(Use(call, position))
                found = outer if found is None else found | outer
        return found or inner

    def summary(self) -> Summary:
        arguments, uses = self.function.body.arguments, self.uses
        tensors = [value for value in list(uses.users) if is_tensor(value)]
        users = [use for value in tensors for use in uses.users[value]]
        written = [use for use in users if uses.writes(use) and use not in self.copies]
        exits = [op.operands for op in uses.ops if op.name == "func.return"]

        def positions(values: "list[Value] | tuple[Value, ...]") -> frozenset[int]:
            found = {root for v in values if is_tensor(v) for root in self[v].arguments}
            return frozenset(arguments.index(root) for root in found)

        return Summary(
            positions([a for a in arguments if any(map(uses.is_read, uses.users[a]))]),
            positions([use.value for use in written]),
            tuple(positions(column) for column in zip(*exits, strict=True)),
        )


def _is_not_followed(op: Operation) -> bool:
    return has_trait(op.name, "Uncounted") or (
        has_trait(op.name, "Conditional") and op.name != "scf.if"
    )


def _is_view(op: Operation) -> bool:
    """Whether a clone stands for its original takes a run to tell."""
    stays_in_its_space = has_trait(op.name, "ViewLike") and not has_trait(
        op.name, "MemorySpaceCast"
    )
    return stays_in_its_space or op.name == "bufferization.clone"


def _choices(op: Operation, memref: Value) -> tuple[Value, ...]:
    """The memrefs that a branch or a select gives one of."""
    if op.name == "scf.if":
        number = op.results.index(memref)
        return tuple(region.blocks[0].operations[-1].operands[number] for region in op.regions)
    return op.operands[1:] if op.name == "arith.select" else ()
