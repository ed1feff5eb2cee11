"""Seeded shapes, layouts and indices for tests, bent by the solver to suit the source."""

import math
import random
from collections.abc import Iterator
from itertools import product

from mlir_prove.checker.pair import Pair
from mlir_prove.checker.search.models import (
    Model,
    ModelFinder,
    input_reads,
    is_size,
    key_of,
    model_of,
)
from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant
from mlir_prove.ir.attributes import DYNAMIC, DenseArray, IntegerAttr
from mlir_prove.ir.schema import group_of, has_trait
from mlir_prove.ir.shapes import shape_of, strides_and_offset
from mlir_prove.ir.types import IndexType, MemRefType
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.memory.arguments import Parameter, alias_classes
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.knowledge import Fact
from mlir_prove.semantics.state.world import VSCALE
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.input_keys import InputKey, Part
from mlir_prove.semantics.terms.node import BOOL, INT, Term, integer, walk

_SMALL_EXTENTS = (0, 1, 1, 2, 2, 3, 3, 4, 5)
_LARGEST_TILE = 128
_ELEMENT_BUDGET = 2**16
_FEW = 128
_LONGEST = 1024
_MOST_SLENDER = 12


class Sampler:
    def __init__(self, pair: Pair, facts: list[Term], solver: Solver, seed: int) -> None:
        self._pair, self._solver, self._seed = pair, solver, seed
        instances = [i for fact in facts for i in _instances(Fact(fact))]
        self._formulas = _without_folded_elements(instances)
        self._reads = {key_of(r): r for r in input_reads(self._formulas) if len(r.args) == 1}
        self._parameters = {p.name: p for p in (*pair.source_parameters, *pair.target_parameters)}
        tiles = {n for n in _constants(pair) if 1 < n <= _LARGEST_TILE}
        self._beyond_tiles = 1 + max([n for n in _steps(pair) if n <= _LONGEST], default=2)
        self._around_tiles = sorted({n for t in tiles for n in (t - 1, t, t + 1, 2 * t + 1)})

    def sample(self, number: int, aliasing: bool, budget: Budget) -> Model:
        """The first few samples are plain; later ones have odd extents, strides and overlap."""
        chance = random.Random(f"{self._seed} {number}")
        finder = ModelFinder(self._formulas, Precision(), self._solver, budget)
        wishes = self._extents(chance, number) | self._indices(chance, number)
        self._fit(finder, wishes, chance)
        _keep_small(finder, "size")
        fitted = self._model(finder, wishes)
        wishes |= {key: size for key, size in fitted.numbers.items() if key.part == "size"}
        layouts = self._layouts(chance, wishes, number % 2 == 1, aliasing and number % 4 >= 2)
        self._fit(finder, layouts, chance)
        _keep_small(finder)
        return self._model(finder, wishes | layouts)

    def slender(self, budget: Budget) -> Iterator[Model]:
        """Every extent 1, and then each in turn longer than any tile. These are quick to run."""
        keys = [key for key in self._extents(random.Random(0), 0) if key != VSCALE]
        for long in [None, *keys][: _MOST_SLENDER * bool(keys)]:
            finder = ModelFinder(self._formulas, Precision(), self._solver, budget.share(0.3))
            wishes = dict.fromkeys(keys, 1) | ({long: self._beyond_tiles} if long else {})
            for key in sorted(wishes, key=lambda key: key != long):
                self._fit(finder, {key: wishes[key]}, random.Random(0))
            sizes = self._model(finder, wishes).numbers
            layouts = self._layouts(random.Random(0), sizes, has_gaps=False, overlaps=False)
            self._fit(finder, layouts, random.Random(0))
            yield self._model(finder, wishes | layouts)

    def _model(self, finder: ModelFinder, wishes: dict[InputKey, int]) -> Model:
        model = model_of(finder.values or {}, finder.reads, self._pair)
        for key, value in wishes.items():
            if key.part == "contents" and key.name in self._parameters:
                model.cells.setdefault(key, {(): integer(value)})
            else:
                model.numbers.setdefault(key, value)
        return model

    def _fit(self, finder: ModelFinder, wishes: dict[InputKey, int], chance: random.Random) -> None:
        wanted = [self._reads[n].eq(value) for n, value in wishes.items() if n in self._reads]
        if not self._formulas or (not wanted and finder.values is not None):
            return
        plain = all_of([~read for read in finder.reads if read.sort == BOOL])
        if not finder.wish(plain, *wanted):
            finder.wish(plain)
            chance.shuffle(wanted)
            for wish in wanted:
                finder.wish(wish)

    def _extents(self, chance: random.Random, number: int) -> dict[InputKey, int]:
        extents = {}
        same = (3, 2)[number] if number < 2 else chance.choice([None, None, *_SMALL_EXTENTS[:4]])
        for name, parameter in self._parameters.items():
            shape = shape_of(parameter.sized_by)
            room = _ELEMENT_BUDGET ** (1 / max(shape.count(None), 1))
            tiles = [n for n in self._around_tiles if n <= room] if number % 3 else []
            for axis in [axis for axis, size in enumerate(shape) if size is None]:
                pool = tiles if tiles and chance.random() < 0.7 else _SMALL_EXTENTS[number < 6 :]
                extents[InputKey(name, "size", axis)] = (
                    chance.choice(pool) if same is None else same
                )
        if "vector.vscale" in self._pair.source.op_names or VSCALE in self._reads:
            extents[VSCALE] = chance.choice((1, 2, 4))
        return extents

    def _indices(self, chance: random.Random, number: int) -> dict[InputKey, int]:
        pool = [*_SMALL_EXTENTS, *(self._around_tiles if number % 3 == 2 else ())]
        return {
            key: chance.choice(pool)
            for key, parameter in [(InputKey(name), p) for name, p in self._parameters.items()]
            if isinstance(parameter.type, IndexType)
            or (key in self._reads and self._reads[key].sort == INT and self._reads[key].hi > 127)
        }

    def _layouts(
        self, chance: random.Random, sizes: dict[InputKey, int], has_gaps: bool, overlaps: bool
    ) -> dict[InputKey, int]:
        layouts: dict[InputKey, int] = {}
        for parameter in self._parameters.values():
            layouts |= _layout(parameter, sizes, chance if has_gaps else None)
        shared = [parameter for parameter in self._pair.source_parameters if parameter.is_shared]
        for group in alias_classes(shared):
            for member in group:
                owner = chance.choice(group[-2:]) if overlaps else member
                layouts[InputKey(member.name, "allocation")] = shared.index(owner)
                layouts[InputKey(member.name, "base")] = (
                    chance.choice((0, 0, 1, 2)) if overlaps else 0
                )
        return layouts


def _instances(fact: Fact) -> list[Term]:
    """All of them, for a fact on one small array of integers, such as a scatter's indices."""
    extents = [index.args[0] for index in fact.variables]
    integers = [read for read in input_reads(fact.reads) if read.sort == INT]
    is_small = all(n.is_constant for n in extents) and math.prod(n.hi for n in extents) <= _FEW
    if len({read.args[0] for read in integers}) != 1 or not is_small:
        return fact.instances((), ())
    return [fact.instance(at) for at in product(*[map(integer, range(n.hi)) for n in extents])]


def _without_folded_elements(formulas: list[Term]) -> list[Term]:
    """The solver cannot see into a fold, so it would pick the elements that one takes at random."""

    def arrays_in(terms: list[Term]) -> set[Term]:
        return {read.args[0] for read in input_reads(terms) if len(read.args) > 1}

    folded = arrays_in([term for term in walk(formulas) if term.op == "fold"])
    return [
        formula for formula in formulas if not folded or folded.isdisjoint(arrays_in([formula]))
    ]


def _keep_small(finder: ModelFinder, part: Part | None = None) -> None:
    """The solver picks what no wish settled, and it has no taste for small numbers."""
    values = finder.values or {}
    sizes = [read for read in finder.reads if is_size(read) and part in (None, key_of(read).part)]
    indices = [read for read in finder.reads if read.sort == INT and read.lo < 0]
    for read in [
        r for r in (*sizes, *indices) if r in values and abs(values[r].value) > _LARGEST_TILE
    ]:
        for bound in (8, 2**7, 2**12, 2**18, 2**24):
            if finder.wish((read <= bound) & (read >= -bound)):
                break
    if finder.values and part:
        finder.wish(*[read.eq(finder.values[read]) for read in sizes])


def _layout(
    parameter: Parameter, sizes: dict[InputKey, int], chance: random.Random | None
) -> dict[InputKey, int]:
    name, type = parameter.name, parameter.type
    static = strides_and_offset(type) if isinstance(type, MemRefType) and type.layout else None
    if static is None:
        return {}
    fields, reach = {}, 1
    for axis, size in reversed(list(enumerate(shape_of(type)))):
        stride = static.strides[axis]
        if stride is None:
            stride = fields[InputKey(name, "stride", axis)] = reach + (
                chance.randrange(3) if chance else 0
            )
        reach = max(
            reach, stride * (sizes.get(InputKey(name, "size", axis), 1) if size is None else size)
        )
    if static.offset is None and all(stride is None or stride >= 0 for stride in static.strides):
        fields[InputKey(name, "offset")] = chance.randrange(4) if chance else 0
    return fields


def _constants(pair: Pair) -> Iterator[int]:
    """The numbers in both programs that may be steps or tile sizes."""
    for op in (*pair.source.operations, *pair.target.operations):
        for name, attribute in op.attributes.items():
            if isinstance(attribute, IntegerAttr) and isinstance(attribute.type, IndexType):
                yield attribute.value
            elif isinstance(attribute, DenseArray) and name.startswith("static"):
                yield from (value for value in attribute.values if value != DYNAMIC)
            elif isinstance(attribute, AffineMap):
                for result in attribute.results:
                    yield from _affine_constants(result)


def _steps(pair: Pair) -> Iterator[int]:
    """Of the loops whose step is a constant."""
    for program in (pair.source, pair.target):
        made = [op for op in program.operations if op.name == "arith.constant"]
        values = {op.results[0]: op.attributes["value"] for op in made}
        for op in [op for op in program.operations if has_trait(op.name, "LoopLike")]:
            scf = group_of(op, "step") if op.name in ("scf.for", "scf.parallel") else ()
            for step in (*map(values.get, scf), *map(op.attributes.get, ("step", "staticStep"))):
                if isinstance(step, IntegerAttr | DenseArray):
                    yield from [step.value] if isinstance(step, IntegerAttr) else step.values


def _affine_constants(expr: AffineExpr) -> Iterator[int]:
    if isinstance(expr, Constant):
        yield abs(expr.value)
    elif isinstance(expr, Binary):
        yield from _affine_constants(expr.lhs)
        yield from _affine_constants(expr.rhs)
