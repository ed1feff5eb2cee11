"""One execution of a function on symbolic inputs: all that the meaning of an op may use."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import frozen

from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.types import Type
from mlir_prove.semantics.errors import TooLarge, Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.memory import lifetimes
from mlir_prove.semantics.state.context import Context
from mlir_prove.semantics.state.context import Side as Side
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.state.records import (
    Access,
    Call,
    CertainAccess,
    Condition,
    Freedom,
    Narrowing,
)
from mlir_prove.semantics.state.store import CALLS, Store
from mlir_prove.semantics.terms import arrays, floats, integers
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import (
    BOOL,
    HUGE,
    INT,
    TRUE,
    UNBOUNDED,
    ZERO,
    Term,
    integer,
)
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.terms.scopes import check_bound
from mlir_prove.semantics.values import (
    INDEX_WIDTH,
    LARGEST_EXTENT,
    AnyValue,
    Index,
    Scalar,
    Tensor,
    choose,
    domain_of,
    element_of,
    is_moderate,
    poison,
)
from mlir_prove.semantics.values.indexing import Embedding
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef, Place

if TYPE_CHECKING:
    from mlir_prove.semantics.memory.arguments import Parameter


CHOICE = "choice of "
_LIKE_THE_TARGET = ("paired", "exact", "merged")

# The ordinal of the effect that does not return, in a modelling that `stops`.
LAST_EFFECT = arrays.read(arrays.unknown("the last effect", INT, 0, HUGE))

# The index that an unordered loop takes on a trip, given the trips of the nest and its own count.
Order = Callable[[Index, Term], Term]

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
    choices: Counter[str]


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
        # How many choices of each kind have been made.
        self.choices: Counter[str] = Counter()
        self.notes: set[Freedom] = set()
        # Whether an op says something of the inputs that holds only if an effect has returned.
        self.relies_on_return = False
        self._renamed: dict[tuple[Tensor, int], Tensor] = {}
        # What an op tells the ops in its region, such as the indices of a linalg op.
        self.ambient: dict[Operation | str, Any] = {}

    @property
    def ordinal(self) -> Term:
        """How many effects have come before."""
        return self.memory[CALLS].element.term if CALLS in self.memory.slots else ZERO

    @property
    def here(self) -> Term:
        if not self.modelling.stops:
            return self.context
        return self.context & (self.ordinal <= LAST_EFFECT)

    def record(self, condition: Condition) -> None:
        self.relies_on_return |= condition.severity != "outside" and self.ordinal is not ZERO
        super().record(condition)

    # Values

    def __getitem__(self, value: Value) -> Any:
        found = self.values[value]
        if isinstance(found, Tensor) and any(i.args and i in self.scope for i in found.indices):
            # Made outside a loop, a tensor may have the name of its counter for an index.
            key = found, len(self.scope)
            if key not in self._renamed:
                self._renamed[key] = found.renamed(range(key[1], key[1] + found.rank))
            return self._renamed[key]
        return found

    def operands(self, values: Sequence[Value]) -> list[Any]:
        return [self[value] for value in values]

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
        """A truth that this execution of the op may choose, such as the sign of a zero.

        The target may choose anything. The source chooses as `modelling.choices` says: like an op
        of the target, as `plain` hardware would, or after its `first` or `second` operand.
        """
        number = self.choice_number(kind)
        policy = self.modelling.choices if self.side == "source" else "paired"
        if not self.chooses_plainly:
            name = f"{CHOICE}{kind}{number * (policy != 'merged')}"
            return arrays.read(arrays.unknown(name, BOOL), self.execution)
        return {"plain": plain, "first": first, "second": second, "negative": ~plain}[policy]

    def order(self) -> Order | None:
        """The order that this execution of an unordered loop chooses, unless it is the usual one.

        A proof takes any function of the trip, and so every permutation.
        """
        name = f"{CHOICE}order {self.choice_number('order')}"
        outer, indices = self.execution, arrays.unknown(name, INT, 0, HUGE)
        if self.chooses_plainly:
            return None
        return lambda trips, count: arrays.read(indices, [*outer, *trips, count]) % count

    @property
    def execution(self) -> Index:
        """What tells apart the executions that one visit to an op stands for."""
        return [index for index in self.scope if not index.is_constant]

    def choice_number(self, kind: str) -> int:
        self.choices[kind] += 1
        return self.choices[kind] - 1

    @property
    def chooses_plainly(self) -> bool:
        return self.side == "source" and self.modelling.choices not in _LIKE_THE_TARGET

    def relaxed(self, exact: Term, licence: str, *operands: Term) -> Term:
        """What this execution of an op gives, if `licence` lets it depart from `exact`."""
        name = f"{CHOICE}relaxation {self.choice_number('relaxation')}"
        is_exact = self.side == "source" and self.modelling.choices not in ("paired", "merged")
        if is_exact or self.is_replaying:
            return exact
        if not self.modelling.lenient:
            chosen = arrays.read(arrays.unknown(name, INT, 0, HUGE), self.execution)
            return floats.relaxed(exact, licence, *operands, chosen)
        if self.side == "target":
            self.narrow(Narrowing.FASTMATH, TRUE)
        return floats.relaxed(exact, licence, *operands)

    # Hooks for the concrete run

    @property
    def is_replaying(self) -> bool:
        return False

    @property
    def lets_calls_write(self) -> bool:
        return True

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
        from mlir_prove.semantics.memory.arguments import symbolic_buffers

        return symbolic_buffers(self, buffers)

    def check_distinct(self, name: str, descriptor: Descriptor) -> None:
        """An input never overlaps itself. A grid implies it; proofs by address do without."""

    def returns_from_call(self, ordinal: Term) -> None:
        """A concrete run ends here if the call does not return. In a proof, `here` sees to that."""

    def unstable(self, value: Term, where: Callable[[], Term]) -> Term:
        """A float that another implementation may take to be anything, `where()` it overflows."""
        return value

    def approximate(self, value: Term, error: Callable[[], Term]) -> Term:
        """A float that another implementation may compute up to `error()` away."""
        return value

    def iterates(self, count: Term) -> bool:
        """Whether a loop of `count` trips is run trip by trip."""
        return count.is_constant and count.value <= self.modelling.unroll

    def embedding_of(self, memref: MemRef, place: Place) -> Embedding | None:
        return place.embedding

    def forbid_races(self, threads: Sequence[tuple[Term, Sequence[CertainAccess]]]) -> None:
        from mlir_prove.semantics.control.races import RACE, race_freedom

        for claim, *_ in race_freedom(threads, self.scope):
            self.state_of_all(claim, "hard", RACE, topic=RACE)

    # Execution

    def checkpoint(self) -> Checkpoint:
        records = len(self.conditions), len(self.accesses), len(self.calls)
        facts = len(self.knowledge.facts)
        return Checkpoint(dict(self.memory.slots), *records, facts, self.choices.copy())

    def restore(self, checkpoint: Checkpoint) -> None:
        self.memory.slots = dict(checkpoint.slots)
        del self.conditions[checkpoint.conditions :]
        del self.accesses[checkpoint.accesses :]
        del self.calls[checkpoint.calls :]
        self.knowledge.keep_first(checkpoint.facts)
        self.choices = checkpoint.choices.copy()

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
        for declared, result in zip(op.results, results, strict=True):
            self._check(declared, result)
        self.values.update(zip(op.results, results, strict=True))

    def _results(self, op: Operation, definition: registry.Meaning) -> Sequence[AnyValue]:
        operands = self.operands(op.operands)
        if not definition.forwards:
            for operand in operands:
                self.use(operand)
        returned = definition.function(self, op, *operands)
        if isinstance(returned, Tensor):
            # These become the size and the strides of the tensor's buffer.
            for axis in range(returned.rank if self.modelling.addresses else 1):
                self.moderate(product(returned.shape[axis:]))
        results = [returned] if isinstance(returned, Scalar | Tensor | MemRef) else returned or ()
        return lifetimes.inherited(self, op, results)

    def _check(self, declared: Value, value: AnyValue) -> None:
        """Later ops take their width from the value, and its indices from the scope."""
        held = value if isinstance(value, Scalar) else value.element
        if (held.type if isinstance(held, Scalar) else held) != element_of(declared.type):
            raise TypeError(f"{declared.name} is given a value of another type")
        if isinstance(value, Scalar):
            check_bound((value.term, value.poison), self.scope)
        elif isinstance(value, Tensor):
            check_bound((*value.shape, value.broken), self.scope)
            check_bound((value.element.term, value.element.poison), (*self.scope, *value.indices))
        else:
            check_bound((*value.descriptor.fields, value.poison), self.scope)

    def perhaps_use(self, tensor: Tensor) -> None:
        lifetimes.perhaps_use(self, tensor, tensor.backing.storages)

    def use(self, operand: AnyValue) -> None:
        """The op looks at `operand`, so it gives poison if that is poison as a whole."""
        if isinstance(operand, MemRef):
            self.pass_on(operand.poison, "a memref is poison")
        elif isinstance(operand, Tensor):
            self.pass_on(operand.broken, "a tensor is poison as a whole")
            lifetimes.use(self, operand)
