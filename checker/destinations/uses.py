"""What each op will do to the buffers of its tensor operands."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import StringAttr
from mlir_prove.ir.linalg.structured import STRUCTURED_OPS, structured
from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import TensorType
from mlir_prove.semantics.errors import TooLarge
from mlir_prove.semantics.memory.effects import argument_attribute

MATERIALIZE = "bufferization.materialize_in_destination"

_FREE_STEPS = 50_000
_STEPS_FOR_AN_OP = 10


class Use(NamedTuple):
    op: Operation
    number: int

    @property
    def value(self) -> Value:
        return self.op.operands[self.number]


class Alias(NamedTuple):
    """Unless `use` is copied first, `result` is its `whole` buffer, a `view` of it, or `maybe`."""

    use: Use
    result: Value
    relation: Literal["whole", "view", "maybe"]


class Summary(NamedTuple):
    """What a callee does to its arguments, by position. `returns` has those of each result."""

    reads: frozenset[int]
    writes: frozenset[int]
    returns: tuple[frozenset[int], ...]


class Allowance:
    """Keeps the analysis linear: it may take so many steps for each op that it has met."""

    def __init__(self) -> None:
        self._left = _FREE_STEPS

    def add_for(self, ops: list[Operation]) -> None:
        self._left += _STEPS_FOR_AN_OP * len(ops)

    def spend(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise TooLarge("too many reads and writes may share a buffer")


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, TensorType)


class Uses:
    """The tensors of one function. `summarise` gives the summary of a call's callee."""

    def __init__(
        self, function: Operation, summarise: Callable[[Operation], Summary], allowance: Allowance
    ) -> None:
        self.function, self._summarise, self.spend = function, summarise, allowance.spend
        self.ops = list(function.walk())
        allowance.add_for(self.ops)
        self._is_read: dict[Use, bool] = {}
        self.parent: dict[Operation, Operation] = {}
        self.block: dict[Operation | Value, Block] = {}
        # The op that has a value as a result, or as an argument of one of its blocks.
        self.owner: dict[Value, Operation] = {}
        self.users: dict[Value, list[Use]] = defaultdict(list)
        for op in self.ops:
            self.owner.update(dict.fromkeys(op.results, op))
            for number, operand in enumerate(op.operands):
                self.users[operand].append(Use(op, number))
            for block in [block for region in op.regions for block in region.blocks]:
                self.owner.update(dict.fromkeys(block.arguments, op))
                self.parent.update(dict.fromkeys(block.operations, op))
                self.block.update(dict.fromkeys((*block.arguments, *block.operations), block))

    def ancestors(self, op: Operation) -> list[Operation]:
        """`op`, then each op around it."""
        found = [op]
        while found[-1] in self.parent:
            found.append(self.parent[found[-1]])
        return found

    def is_argument(self, value: Value) -> bool:
        return value in self.block

    def aliases(self, op: Operation) -> Iterator[Alias]:
        results = [result for result in op.results if is_tensor(result)]
        if op.name in STRUCTURED_OPS or has_trait(op.name, "TiedInits"):
            tensors = [n for n, operand in enumerate(op.operands) if is_tensor(operand)]
            for number, result in zip(reversed(tensors), reversed(results), strict=False):
                yield Alias(Use(op, number), result, "whole")
        elif has_trait(op.name, "UpdatesDestination"):
            yield from (Alias(Use(op, 1), result, "whole") for result in results)
        elif has_trait(op.name, "TensorView") or has_trait(op.name, "TensorReshape"):
            yield Alias(Use(op, 0), results[0], "whole" if has_trait(op.name, "Cast") else "view")
        elif op.name == "arith.select" and not is_tensor(op.operands[0]):
            yield from (Alias(Use(op, n), result, "maybe") for result in results for n in (1, 2))
        elif op.name == "func.call" and results:
            for result, numbers in zip(op.results, self._summarise(op).returns, strict=True):
                if is_tensor(result):
                    yield from (Alias(Use(op, n), result, "maybe") for n in sorted(numbers))
        elif op.name.endswith(".yield") and has_trait(self.parent[op].name, "ForwardsYield"):
            for number, result in enumerate(self.parent[op].results):
                if is_tensor(result):
                    yield Alias(Use(op, number), result, "maybe")

    @cached_property
    def forward(self) -> dict[Use, list[Alias]]:
        found = defaultdict(list)
        for alias in [alias for op in self.ops for alias in self.aliases(op)]:
            found[alias.use].append(alias)
        return dict(found)

    @cached_property
    def backward(self) -> dict[Value, list[Alias]]:
        found = defaultdict(list)
        for alias in [alias for aliases in self.forward.values() for alias in aliases]:
            found[alias.result].append(alias)
        return dict(found)

    def writes(self, use: Use) -> bool:
        op = use.op
        if op.name == "func.call":
            return use.number in self._summarise(op).writes
        if has_trait(op.name, "UpdatesDestination"):
            return use.number == 1
        if op.name in STRUCTURED_OPS or has_trait(op.name, "TiedInits"):
            return use in self.forward
        return op.name == "scf.while"

    def reads(self, use: Use) -> bool:
        op = use.op
        if op.name == "func.call":
            return use.number in self._summarise(op).reads
        if op.name in STRUCTURED_OPS:
            arguments = op.body.arguments
            return use.number < len(arguments) and bool(self.users.get(arguments[use.number]))
        if op.name in (MATERIALIZE, "linalg.softmax"):
            return use.number == 0
        if op.name == "tensor.insert_slice" and use.number == 1:
            covers = op.integers("static_sizes") == shape_of(use.value.type)
            return not (covers and set(op.integers("static_strides")) <= {1})
        if has_trait(op.name, "TensorView"):
            return has_trait(op.name, "TensorReshape")
        return not (has_trait(op.name, "TensorShapeOnly") or has_trait(op.name, "SelectLike"))

    def is_read(self, use: Use) -> bool:
        """Whether the op reads the operand, or makes a view of it that something reads."""
        if self.reads(use) or self.writes(use):
            return self.reads(use)
        if use not in self._is_read:
            results = [alias.result for alias in self.forward.get(use, ())]
            users = [later for result in results for later in self.users[result]]
            self._is_read[use] = any(self.is_read(later) for later in users)
        return self._is_read[use]


def is_elementwise(first: Use, second: Use) -> bool:
    """Whether one op takes both operands element by element, in step."""
    if first.op is not second.op or first.op.name not in STRUCTURED_OPS:
        return False
    view = structured(first.op)
    identity = AffineMap.identity(len(view.reductions))
    return not any(view.reductions) and all(
        view.maps[use.number] == identity for use in (first, second)
    )


def external_summary(callee: Operation, call: Operation) -> Summary:
    """A function with no body does anything that `bufferization.access` does not rule out."""

    def allowed(other: str) -> frozenset[int]:
        denials = (StringAttr(other), StringAttr("none"))
        return frozenset(
            position
            for position in range(len(call.operands))
            if argument_attribute(callee, position, "bufferization.access") not in denials
        )

    return Summary(allowed("write"), allowed("read"), (frozenset(),) * len(call.results))
