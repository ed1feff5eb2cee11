"""Small values for the inputs that satisfy some formulas."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import define, evolve, field

from mlir_prove.checker.pair import Pair
from mlir_prove.checker.proof.poison import is_input_poison
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.smt.encoder import operations
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.input_keys import TENSOR_BUFFER, Facet, InputKey
from mlir_prove.semantics.terms.node import INT, ONE, TRUE, Term, walk
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.terms.substitution import Substitution
from mlir_prove.semantics.values import element_of, has_elements, largest_extent
from mlir_prove.semantics.values.memrefs import Descriptor

_BOUNDS = (3, 16, 300, 2**13, 2**17, 2**24)
_MOST_HALVINGS = 14
_PAGE = 4096
_FIRST_MISALIGNED = 2**9

Elements = dict[tuple[int, ...], Term]


@define
class Model:
    """`numbers` are extents, offsets and strides. `cells` has only the elements that matter."""

    numbers: dict[InputKey, int] = field(factory=dict)
    cells: dict[InputKey, Elements] = field(factory=dict)

    @property
    def takes_a_choice(self) -> bool:
        """Whether the target departs from plain hardware where MLIR lets it."""
        return any(k.part == "choice" and TRUE in c.values() for k, c in self.cells.items())

    def without_poison(self) -> "Model":
        cells = {key: found for key, found in self.cells.items() if key.facet != "poison"}
        return Model(self.numbers, cells)

    @property
    def has_poison(self) -> bool:
        return any(k.facet == "poison" and TRUE in c.values() for k, c in self.cells.items())

    def elements(
        self, key: InputKey, shape: Sequence[int], facet: Facet = "value"
    ) -> Iterator[tuple[tuple[int, ...], Term]]:
        prefix = key.at
        for full, value in self.cells.get(evolve(key, facet=facet, at=()), {}).items():
            index = full[len(prefix) :]
            fits = full[: len(prefix)] == prefix and len(index) == len(shape)
            if fits and all(0 <= i < extent for i, extent in zip(index, shape, strict=True)):
                yield index, value

    def poison(self, key: InputKey, shape: Sequence[int]) -> Iterator[tuple[tuple[int, ...], Term]]:
        return self.elements(key, shape, "poison")


def input_reads(formulas: Sequence[Term]) -> list[Term]:
    return [t for t in walk(formulas) if t.op == "read" and t.args[0].op == "input"]


def key_of(read: Term) -> InputKey:
    key: InputKey = read.args[0].data
    return key


def is_size(read: Term) -> bool:
    return read.sort == INT and read.hi == largest_extent()


def model_of(values: dict[Term, Term], reads: Sequence[Term], pair: Pair) -> Model:
    model = Model()
    for read in [read for read in reads if {read, *read.args[1:]} <= values.keys()]:
        index = tuple([values[i].value for i in read.args[1:]])
        if is_size(read):
            at = () if key_of(read).name.startswith(TENSOR_BUFFER) else index
            model.numbers[evolve(key_of(read), at=at)] = values[read].value
        else:
            model.cells.setdefault(key_of(read), {})[index] = values[read]
    _misalign(model, pair)
    _split_heaps(model, pair)
    return model


def _misalign(model: Model, pair: Pair) -> None:
    """A run keeps its buffers far apart, so it takes only the low bits of an argument's address."""
    shared = [parameter for parameter in pair.source_parameters if parameter.is_shared]
    for number, parameter in enumerate(shared):
        name, element = parameter.name, element_of(parameter.type)
        first = next(other.name for other in shared if element_of(other.type) == element)
        in_heap = model.cells.get(InputKey(first, "address", in_heap=True), {})
        address = in_heap.get((model.numbers.get(InputKey(name, "allocation"), number),))
        address = model.cells.get(InputKey(name, "address"), {}).get((), address)
        if address is not None and parameter.kind != "global":
            # Elements are always aligned to their size.
            low = (address.value + -address.value % bytes_of(element)) % _PAGE
            model.numbers[InputKey(name, "address")] = ((_FIRST_MISALIGNED + number) << 32) + low


def _split_heaps(model: Model, pair: Pair) -> None:
    """A proof has one heap for all the buffers that may alias; a run has separate allocations."""
    shared = [parameter for parameter in pair.source_parameters if parameter.is_shared]
    owners: dict[tuple[object, int], int] = {}
    for number, parameter in sorted(enumerate(shared), key=lambda p: p[1].kind != "global"):
        key = InputKey(parameter.name, "allocation")
        identity = number if parameter.kind == "global" else model.numbers.get(key)
        if identity is not None:
            element = getattr(parameter.type, "element", None)
            model.numbers[key] = owners.setdefault((element, identity), number)
    for heap in [key for key in model.cells if key.in_heap and key.part == "memory"]:
        elements = model.cells.pop(heap)
        element = next(
            (getattr(p.type, "element", None) for p in shared if p.name == heap.name), None
        )
        for (identity, *address), value in elements.items():
            owner = owners.get((element, identity))
            users = [
                p.name for p in shared if model.numbers.get(InputKey(p.name, "allocation")) == owner
            ]
            if owner is not None:
                own = InputKey(users[0], "memory", facet=heap.facet)
                model.cells.setdefault(own, {})[tuple(address)] = value


def nested_strides(descriptor: Descriptor) -> Term:
    """A sure way for a view not to overlap itself: strides that nest, outward or inward."""
    axes = [
        axis
        for axis in zip(descriptor.sizes, descriptor.strides, strict=True)
        if axis[0] is not ONE
    ]

    def nests(order: list[tuple[Term, Term]]) -> Term:
        return all_of([outer[1] >= inner[0] * inner[1] for outer, inner in pairwise(order)])

    if all(stride.is_constant for _, stride in axes):
        return TRUE
    return implies(has_elements(descriptor.sizes), nests(axes) | nests(axes[::-1]))


def _limit(size: Term, bound: int) -> int:
    part = key_of(size).part
    if part == "allocation":
        return 2**11
    return bound if part == "size" else bound**2 * (64 if part == "capacity" else 8)


def _narrowed(limits: dict[Term, int]) -> dict[Term, Term]:
    return {
        read: arrays.read(arrays.unknown(key_of(read), INT, max(read.lo, -limit), limit))
        for read, limit in limits.items()
        if len(read.args) == 1
    }


class ModelFinder:
    """Narrows a satisfiable set of formulas, one wish at a time."""

    def __init__(
        self, formulas: Sequence[Term], precision: Precision, solver: Solver, budget: Budget
    ) -> None:
        self._formulas, self._precision = list(formulas), precision
        self._solver, self._budget = solver, budget
        self.reads = input_reads(formulas)
        self.values: dict[Term, Term] | None = None
        self.is_impossible = False
        self._narrowed: dict[Term, Term] = {}

    @property
    def is_narrowed(self) -> bool:
        """Whether sizes have become a few bits each, as the formulas multiply them."""
        return bool(self._narrowed)

    def wish(self, *wishes: Term) -> bool:
        """Keeps the wishes if they can be met together with all that was kept before."""
        if self.values is not None and all(wish is TRUE for wish in wishes):
            return True
        formulas, precision = [*self._formulas, *wishes], self._precision
        reads = input_reads(formulas)
        wanted = list(dict.fromkeys([*reads, *[i for read in reads for i in read.args[1:]]]))
        if self._narrowed:
            precision = Precision("bits", precision.floats)
        elif precision.integers == "linear" and "nonlinear" in operations(formulas):
            precision = Precision("nonlinear", precision.floats)
        put = Substitution(self._narrowed)
        asked, budget = [put(term) for term in wanted], self._budget.share(0.3)
        answer = self._solver.check([put(f) for f in formulas], precision, budget, wanted=asked)
        is_whole = not wishes and not self._narrowed and self.values is None
        self.is_impossible |= answer.status == "unsat" and is_whole
        if answer.status == "sat":
            found = zip(wanted, map(answer.values.get, asked), strict=True)
            self.values = {term: value for term, value in found if value is not None}
            self._formulas, self.reads = formulas, reads
        return answer.status == "sat"

    def wish_small(self, *also: Term, tiny: bool = False) -> bool:
        """Meets `also` with the smallest of a few bounds on all sizes that allows it.

        `tiny` settles for nothing but the first bounds, and holds index arguments to them too.
        """
        formulas = [*self._formulas, *also]
        numbers = [read for read in input_reads(formulas) if read.sort == INT]
        is_nonlinear = "nonlinear" in operations(formulas)
        indices = [r for r in numbers if len(r.args) == 1 and r.hi == 2**63 - 1]
        for bound in _BOUNDS[:2] if tiny else _BOUNDS:
            limits = {read: _limit(read, bound) for read in numbers if is_size(read)}
            if is_nonlinear and bound in _BOUNDS[:2]:
                # Z3 is poor at finding products, but quick on a few bits.
                self._narrowed = _narrowed(limits | dict.fromkeys(indices, 4 * bound))
            near = [(index <= 4 * bound) & (index >= -4 * bound) for index in indices if tiny]
            if self.wish(*also, *near, *[read <= limit for read, limit in limits.items()]):
                return True
            self._narrowed = {}
            if bound == _BOUNDS[1] and not tiny and not self._could_be(also):
                return False
        return False

    def _could_be(self, wishes: Sequence[Term]) -> bool:
        formulas = [*self._formulas, *wishes]
        status = self._solver.check(formulas, self._precision, self._budget.share(0.2)).status
        return status != "unsat"

    def minimise(self, terms: Sequence[Term]) -> None:
        lo, cost = 0, total(terms)
        for _ in range(_MOST_HALVINGS if terms and self.values else 0):
            assert self.values is not None
            hi = sum(self.values[term].value for term in terms)
            if lo >= hi:
                break
            if not self.wish(cost <= (lo + hi) // 2):
                lo = (lo + hi) // 2 + 1
        if terms and self.values:
            self._formulas.append(cost <= sum(self.values[term].value for term in terms))

    def wish_no_aliasing(self) -> None:
        owners = [read for read in self.reads if key_of(read).part == "allocation"]
        self.wish(all_of([read.eq(1000 + number) for number, read in enumerate(owners)]))

    def wish_plain_data(self) -> None:
        """No poison, no aliasing, and small scalars, wherever the formulas allow."""
        self.wish(all_of([~read for read in self.reads if is_input_poison(read)]))
        self.wish_no_aliasing()
        scalars = [r for r in self.reads if r.sort == INT and r.lo < -128 and len(r.args) == 1]
        for bound in (4, 100, 2**16) if scalars else ():
            if self.wish(all_of([(read >= -bound) & (read <= bound) for read in scalars])):
                break
