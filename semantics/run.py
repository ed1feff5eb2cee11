"""One execution of a function on symbolic inputs: all that the meaning of an op may use."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import frozen

from ir.operation import Block, Operation, Value
from ir.types import Type
from semantics import registry
from semantics.context import Context
from semantics.context import Side as Side
from semantics.errors import TooLarge, Unsupported
from semantics.indexing import Embedding
from semantics.knowledge import Knowledge
from semantics.memory.store import Store
from semantics.memory.views import Descriptor, MemRef, Place
from semantics.modelling import Modelling
from semantics.program import Program
from semantics.records import Access, Call, Condition
from semantics.terms import arrays, integers
from semantics.terms.logic import all_equal, all_of, implies
from semantics.terms.node import (
    BOOL,
    INT,
    TRUE,
    UNBOUNDED,
    Term,
    inhabited,
    integer,
)
from semantics.terms.polynomials import product
from semantics.values import (
    INDEX_WIDTH,
    LARGEST_EXTENT,
    AnyValue,
    Index,
    Scalar,
    Tensor,
    choose,
    domain_of,
    is_moderate,
    poison,
)

if TYPE_CHECKING:
    from semantics.arguments import Parameter


CHOICE = "choice of "

Observer = Callable[["Run", Operation, list[AnyValue]], list[AnyValue]]


def size_input(name: str, lo: int) -> Term:
    return arrays.unknown(name, INT, lo, LARGEST_EXTENT)


@frozen
class Checkpoint:
    slots: dict[str, Tensor]
    conditions: int
    accesses: int
    calls: int
    facts: int


class Run(Context):
    """`fixed` gives values for inputs. `observer` sees, and may replace, each op's results."""

    def __init__(
        self,
        program: Program,
        side: Side,
        modelling: Modelling,
        knowledge: Knowledge,
        fixed: Mapping[Term, Term] | None = None,
    ) -> None:
        super().__init__(side, knowledge, program.function)
        self.program, self.modelling = program, modelling
        self.fixed = fixed or {}
        self.observer: Observer | None = None
        self.steps_left = 10**7
        self.values: dict[Value, AnyValue] = {}
        self.memory = Store()
        self.accesses: list[Access] = []
        self.calls: list[Call] = []
        self.callers: list[Operation] = []
        self.choices: dict[tuple[str, Operation], int] = {}
        self.notes: set[str] = set()
        # What an op tells the ops in its region, such as the indices of a linalg op.
        self.ambient: dict[Operation | str, Any] = {}

    # Values

    def __getitem__(self, value: Value) -> Any:
        return self.values[value]

    def operands(self, values: Sequence[Value]) -> list[Any]:
        return [self.values[value] for value in values]

    def index(self, entry: int | Value | Scalar) -> Term:
        """An index that an op computes with. A poison one is a soft fault."""
        if isinstance(entry, int):
            return integer(entry)
        scalar: Scalar = self[entry] if isinstance(entry, Value) else entry
        self.expect(~scalar.poison, "an index is poison")
        return scalar.term

    def extent(self, entry: int | Value | Scalar | Term) -> Term:
        """An extent of the op's result. With a bad one, the result has no shape."""
        if isinstance(entry, int):
            entry = integer(entry)
        if not isinstance(entry, Term):
            scalar: Scalar = self[entry] if isinstance(entry, Value) else entry
            self.expect_shape(~scalar.poison, "a size is poison")
            entry = scalar.term
        self.expect_shape(entry >= 0, "a size is negative")
        return self.moderate(entry)

    def defined(self, scalar: Scalar, what: str) -> Term:
        """The value of an operand that it is undefined behaviour to have as poison."""
        self.require(~scalar.poison, f"{what} is poison")
        return scalar.term

    def moderate(self, term: Term) -> Term:
        """Assumes that the source's arithmetic on extents and addresses stays far from overflow."""
        self.assume(is_moderate(term), "an extent, offset or stride is beyond 2^56")
        return term

    def wrap_index(self, term: Term) -> Term:
        """`term` wrapped to 64 bits. Leaving out a needless wrap keeps addresses polynomial."""
        wrapped = integers.wrap(term, INDEX_WIDTH)
        if wrapped.op != "wrap":
            return wrapped
        # Without the context, an op gets the same answer wherever a pass has moved it.
        with self.without(self.context):
            return term if self.knows(integers.fits(term, INDEX_WIDTH)) else wrapped

    def updated(self, tensor: Tensor, index: Index, element: Scalar, where: Term = TRUE) -> Tensor:
        return self.tabulate(
            tensor.shape, lambda i: choose(where & all_equal(i, index), element, tensor[i])
        )

    def uninitialised(self, type: Type) -> Scalar:
        return poison(type)

    # What is open: inputs, and what MLIR leaves to the implementation

    def input_size(self, name: str, lo: int, default: Term | int, at: Index = ()) -> Term:
        """An extent, offset or stride of an input. `at` tells apart the results of calls."""
        return self._input(size_input(name, lo), at)

    def input_tensor(self, name: str, type: Type, shape: Index, at: Index = ()) -> Tensor:
        values = arrays.unknown(name, *domain_of(type))
        poisons = arrays.unknown(f"{name}.poison", BOOL)
        return self.tabulate(
            shape,
            lambda i: Scalar(type, self._input(values, [*at, *i]), self._input(poisons, [*at, *i])),
        )

    def input_pointer(self, name: str, at: Index = (), is_fresh: bool = False) -> Term:
        return arrays.read(arrays.unknown(f"address of {name}", INT, 1, 2**48), at)

    def _input(self, array: Term, index: Index) -> Term:
        term = arrays.read(array, index)
        return self.fixed.get(term, term)

    def choice(self, kind: str, plain: Term, first: Term, second: Term) -> Term:
        """A truth that this op may choose, such as the sign of a zero.

        The target may choose anything. The source chooses as `modelling.choices` says: like an op
        of the target, as `plain` hardware would, or after its `first` or `second` operand.
        """
        number = self.choice_number(kind)
        policy = self.modelling.choices if self.side == "source" else "paired"
        if policy in ("paired", "merged"):
            return arrays.read(
                arrays.unknown(f"{CHOICE}{kind}{number * (policy == 'paired')}", BOOL)
            )
        return {"plain": plain, "first": first, "second": second, "negative": ~plain}[policy]

    def choice_number(self, kind: str) -> int:
        if (kind, self.op) not in self.choices:
            self.choices[kind, self.op] = sum(other == kind for other, _ in self.choices)
        return self.choices[kind, self.op]

    @property
    def chooses_plainly(self) -> bool:
        return self.side == "source" and self.modelling.choices not in ("paired", "merged")

    # Hooks for the concrete run

    @property
    def is_replaying(self) -> bool:
        return False

    @property
    def perturbs_reductions(self) -> bool:
        return False

    def decided(self, term: Term) -> Term:
        """`term` as a constant, if this run can tell its value."""
        return term

    def keeps_grid(self, descriptor: Descriptor, is_read_only: bool = False) -> bool:
        """Whether a new allocation is indexed by coordinates."""
        return is_read_only or not self.modelling.flat

    def flat_extent(self, capacity: Term) -> Term:
        return UNBOUNDED

    def place_buffers(self, buffers: "dict[Parameter, Descriptor]") -> dict[str, AnyValue]:
        from semantics.arguments import symbolic_buffers

        return symbolic_buffers(self, buffers)

    def assume_distinct(self, name: str, descriptor: Descriptor) -> None:
        """An input never overlaps itself. A grid implies it; proofs by address do without."""

    def assume_room(self, name: str, end: Term, capacity: Term) -> None:
        if self.modelling.addresses:
            self.given(end <= capacity, f"{name} does not fit in its allocation")

    def approximate(self, value: Term, error: Callable[[], Term]) -> Term:
        """A float that another implementation may compute up to `error()` away."""
        return value

    def iterates(self, count: Term) -> bool:
        """Whether a loop of `count` trips is run trip by trip."""
        return count.is_constant and count.value <= self.modelling.unroll

    def embedding_of(self, memref: MemRef, place: Place) -> Embedding | None:
        return place.embedding

    def forbid_races(self, threads: Sequence[tuple[Term, Sequence[Access]]]) -> None:
        from semantics.control.races import race_freedom

        for claim in race_freedom(threads, self.scope):
            failure = "two iterations of a parallel loop race on one element"
            self.record(Condition(implies(inhabited(claim), claim), "hard", failure, self.op))

    # Execution

    def checkpoint(self) -> Checkpoint:
        records = len(self.conditions), len(self.accesses), len(self.calls)
        return Checkpoint(dict(self.memory.slots), *records, len(self.knowledge.facts))

    def restore(self, checkpoint: Checkpoint) -> None:
        self.memory.slots = dict(checkpoint.slots)
        del self.conditions[checkpoint.conditions :]
        del self.accesses[checkpoint.accesses :]
        del self.calls[checkpoint.calls :]
        self.knowledge.keep_first(checkpoint.facts)

    def block(self, block: Block, arguments: Sequence[AnyValue] = ()) -> list[Any]:
        """Runs a block, and gives the operands of its terminator."""
        self.values.update(zip(block.arguments, arguments, strict=True))
        *body, terminator = block.operations
        for op in body:
            self.execute(op)
        return self.operands(terminator.operands)

    def step(self, count: int = 1) -> None:
        self.steps_left -= count
        if self.steps_left < 0:
            raise TooLarge("the run takes too many steps")
        self.knowledge.deadline.check()

    def execute(self, op: Operation) -> None:
        definition = registry.find(op.name)
        if definition is None:
            raise Unsupported(f"op '{op.name}'", op.position)
        self.step()
        results = self.as_op(op, lambda: self._results(op, definition))
        if self.observer:
            results = self.observer(self, op, results)
        self.values.update(zip(op.results, results, strict=True))

    def _results(self, op: Operation, definition: registry.Meaning) -> Sequence[AnyValue]:
        operands = self.operands(op.operands)
        if not definition.forwards:
            for operand in operands:
                self.use(operand)
        returned = definition.function(self, op, *operands)
        if isinstance(returned, Tensor) and self.modelling.addresses:
            # These become the strides and the size of the tensor's buffer.
            for axis in range(returned.rank):
                self.moderate(product(returned.shape[axis:]))
        return [returned] if isinstance(returned, Scalar | Tensor | MemRef) else returned or ()

    def use(self, operand: AnyValue) -> None:
        """The op looks at `operand`, so it is a fault if that is poison as a whole."""
        if isinstance(operand, MemRef):
            self.expect_shape(~operand.poison, "a memref is poison")
        elif isinstance(operand, Tensor):
            self.expect_shape(~operand.broken, "a tensor is poison as a whole")
            self.assume_unchanged(operand)

    def assume_unchanged(self, tensor: Tensor) -> None:
        """Bufferization does not keep a `to_tensor` as a snapshot, so the source must not care."""
        if tensor.backing is None or self.side != "source":
            return
        from semantics.memory.access import peek

        memref, then = tensor.backing
        with self.over(tensor.shape) as index:
            now = peek(self, memref, index)
            same = all_of([now.is_refined_by(then[index]), then[index].is_refined_by(now)])
            self.assume(same, "a buffer is written while a tensor made from it is still in use")
