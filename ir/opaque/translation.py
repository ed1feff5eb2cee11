"""Rewriting a function so that all its ops are known.

An unknown op may run its regions any number of times. One run of each, on any arguments and any
contents of the buffers that it uses, stands for all: each comes after a call that is handed those
buffers and says whether it runs, and another call ends the op.
"""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from mlir_prove.ir.attributes import Attribute, DenseArray, TypeAttr
from mlir_prove.ir.opaque.limits import captured, is_beyond_a_call
from mlir_prove.ir.opaque.steps import Steps
from mlir_prove.ir.opaque.tokens import is_token, token_types
from mlir_prove.ir.operation import SEGMENTS, UNREAD, Block, Operation, Region, Value
from mlir_prove.ir.schema import has_trait, schema_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.syntax.elements import integer_constant
from mlir_prove.ir.types import (
    I1,
    I32,
    FunctionType,
    IntegerType,
    MemRefType,
    TokenType,
    Type,
    VectorType,
)

# Besides terminators, these hand on a value of any type unread.
_CARRIERS = (
    *("affine.for", "affine.if", "func.call", "func.func", "scf.execute_region", "scf.for"),
    *("scf.if", "scf.index_switch", "scf.while", "ub.poison"),
)


class NotOpaque(Exception):
    """No call can stand for `op`."""

    def __init__(self, op: Operation) -> None:
        super().__init__(op.name)
        self.op = op


class Translator:
    def __init__(
        self, steps: Steps, has_meaning: Callable[[str], bool], is_token: Callable[[Type], bool]
    ) -> None:
        self._steps, self._has_meaning, self._is_token = steps, has_meaning, is_token
        self._tokens: dict[Value, Value] = {}

    def function(self, function: Operation) -> Operation:
        """Takes any op that is shaped like a function, and gives a `func.func`."""
        type = function.attribute("function_type", TypeAttr).type
        assert isinstance(type, FunctionType)
        inputs, results = [
            tuple(map(self._as_token, types)) for types in (type.inputs, type.results)
        ]
        signature = {"function_type": TypeAttr(FunctionType(inputs, results))}
        body = function.regions[0]
        if function.name != "func.func":
            body = Region(tuple([_ending_unknown(block, function) for block in body.blocks]))
        body = self._region(body, "func.return", results)
        attributes = {**function.attributes, **signature}
        # Another dialect's properties are the same on both sides, and mean nothing here.
        own = function.properties if function.name == "func.func" else ()
        return Operation("func.func", (), (), attributes, (body,), (), function.position, own)

    def _as_token(self, type: Type) -> Type:
        return TokenType(print_type(type)) if self._is_token(type) else type

    def _values(self, values: Sequence[Value]) -> tuple[Value, ...]:
        for value in [value for value in values if self._is_token(value.type)]:
            self._tokens.setdefault(value, Value(value.name, self._as_token(value.type)))
        return tuple([self._tokens.get(value, value) for value in values])

    def _is_known(self, op: Operation) -> bool:
        if UNREAD in op.attributes or not self._has_meaning(op.name):
            return False
        carries = op.name in _CARRIERS or has_trait(op.name, "Terminator")
        return carries or _selects_whole(op) or not token_types(op, self._is_token)

    def _region(self, region: Region, exit: str | None, results: Sequence[Type] = ()) -> Region:
        """An unknown terminator that names no successor leaves by `exit`, with any `results`."""
        blocks = []
        for block in region.blocks:
            *body, end = block.operations
            ops = [new for op in body for new in self._op(op)]
            if self._is_known(end):
                ops += self._op(end)
            elif end.successors:
                ops += self._branch(end, region)
            elif exit is None:
                raise NotOpaque(end)
            else:
                given = tuple([Value("%given", type) for type in results])
                ops += [*self._step(end, given), Operation(exit, given, position=end.position)]
            blocks.append(Block(self._values(block.arguments), tuple(ops)))
        return Region(tuple(blocks))

    def _op(self, op: Operation) -> Iterator[Operation]:
        if not self._is_known(op):
            yield from self._step(op)
            return
        operands, results = self._values(op.operands), self._values(op.results)
        exit = "scf.yield" if op.name == "scf.execute_region" else None
        types = [result.type for result in results]
        regions = tuple([self._region(region, exit, types) for region in op.regions])
        yield evolve(op, operands=operands, results=results, regions=regions)

    def _step(self, op: Operation, *given: Sequence[Value]) -> Iterator[Operation]:
        handed_on = [value for group in given for value in group]
        taken = [v for region in op.regions for b in region.blocks[:1] for v in b.arguments]
        seen = (*captured(op), *handed_on, *op.operands, *op.results, *taken)
        has_pointers = any(is_token(v.type) > self._is_token(v.type) for v in seen)
        if has_pointers or is_beyond_a_call(op, handed_on):
            raise NotOpaque(op)
        buffers = [value for value in captured(op) if isinstance(value.type, MemRefType)]
        operands = self._values([*op.operands, *buffers])
        for number, region in enumerate(op.regions):
            if region.blocks:
                runs, arguments = Value("%runs", I1), self._values(region.blocks[0].arguments)
                yield self._steps.call(op, number, operands, [runs, *arguments])
                yield self._perhaps(op, runs, region)
        results = [*self._values(op.results), *handed_on]
        yield self._steps.call(op, tuple(map(len, given)), operands, results)

    def _perhaps(self, op: Operation, runs: Value, region: Region) -> Operation:
        leave = Operation("scf.yield", position=op.position)
        blocks = []
        for number, block in enumerate(region.blocks):
            ops = _ending_unknown(block, op).operations
            ops += () if ops[-1].successors else (leave,)
            blocks.append(Block(block.arguments if number else (), ops))
        inner = self._region(Region(tuple(blocks)), None)
        once = Operation("scf.execute_region", regions=(inner,), position=op.position)
        regions = Region((Block((), (once, leave)),)), Region(())
        return Operation("scf.if", (runs,), regions=regions, position=op.position)

    def _branch(self, op: Operation, region: Region) -> Iterator[Operation]:
        """Goes to any successor, with any arguments."""
        groups = [
            [Value(a.name, self._as_token(a.type)) for a in region.blocks[successor].arguments]
            for successor in op.successors
        ]
        others = range(1, len(groups))
        way = Value("%way", IntegerType(max(len(others).bit_length(), 1)))
        operands = (way, *[value for group in groups for value in group])
        yield from self._step(op, [way], *groups)
        sizes = tuple(map(len, groups))
        attributes: dict[str, Attribute] = {
            SEGMENTS: DenseArray(I32, (1, sizes[0], sum(sizes[1:]))),
            "case_operand_segments": DenseArray(I32, sizes[1:]),
        }
        if others:
            attributes["case_values"] = integer_constant(
                others, VectorType((len(others),), way.type)
            )
        yield Operation("cf.switch", operands, (), attributes, (), op.successors, op.position)


def _ending_unknown(block: Block, owner: Operation) -> Block:
    """What it means to leave an unknown op's region is for that op to say."""
    *body, end = block.operations or [Operation("yield.nothing", position=owner.position)]
    if end.successors or schema_of(end.name) is None:
        return Block(block.arguments, (*body, end))
    if has_trait(end.name, "Terminator"):
        return Block(block.arguments, (*body, evolve(end, name=f"yield.{end.name}")))
    return Block(block.arguments, (*body, end, Operation("yield.nothing", position=end.position)))


def _selects_whole(op: Operation) -> bool:
    return op.name == "arith.select" and op.operands[0].type == I1
