"""Making the inputs of a difference small and plain. Each step is replayed before it is kept."""

import contextlib
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import Any

import numpy as np

from mlir_prove.checker.search.draw import Drawer
from mlir_prove.checker.search.findings import Difference
from mlir_prove.checker.search.models import Model
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir.types import IndexType, Type
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from mlir_prove.semantics.state.world import VSCALE
from mlir_prove.semantics.terms.input_keys import InputKey

_MOST_TRIES = 250
_FEW_ELEMENTS = 12
_ALIASING = ("allocation", "base", "capacity")
_LAYOUT = (*_ALIASING, "offset", "stride")
_DERIVED = ("capacity", "stride")


def shrunk(difference: Difference, replayer: Replayer, budget: Budget) -> Difference:
    shrinker = _Shrinker(difference, replayer, budget)
    with contextlib.suppress(OverBudget):
        shrinker.drop_poison()
        shrinker.drop_layouts()
        while shrinker.lower_extents():
            shrinker.drop_layouts()
        shrinker.lower_layouts()
        shrinker.drop_poison()
        shrinker.simplify_contents()
    return shrinker.best


def _obscurity(difference: Difference) -> int:
    """A wrong value shows in any run; poison and undefined behaviour may not."""
    if difference.observation is None or difference.target is None:
        return 2
    return int(difference.target.run.decided(difference.observation.actual.element.poison).hi > 0)


def _below(value: int) -> list[int]:
    size, sign = abs(value), -1 if value < 0 else 1
    steps = {0, 1, 2, 3, 4, size // 16, size // 2, size - size // 4, size - size // 8, size - 1}
    return [sign * step for step in sorted(steps) if 0 <= step < size]


class _Shrinker:
    def __init__(self, difference: Difference, replayer: Replayer, budget: Budget) -> None:
        self.best, self._replayer, self._budget = difference, replayer, budget
        self._tries = 0
        parameters = difference.pair.source_parameters
        self._indices = [InputKey(p.name) for p in parameters if isinstance(p.type, IndexType)]
        self._types: dict[InputKey, Type] = {}

    def _attempt(
        self,
        numbers: Mapping[InputKey, int],
        cells: Mapping[InputKey, Cells],
        may_obscure: bool = False,
    ) -> bool:
        """Contents are cut to the shapes that `numbers` give. Missing ones are distinct."""
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise OverBudget
        self._budget.check()
        distinct = Drawer("distinct", 0, Model())

        def draw(name: InputKey, type: Type, shape: tuple[int, ...]) -> Cells:
            self._types[name] = type
            fresh, old = distinct(name, type, shape), cells.get(name)
            if old is None or old.values.ndim != len(shape):
                return fresh
            common: Any = (*map(slice, map(min, shape, old.values.shape)), ...)
            poison = np.zeros(shape, bool)
            fresh.values[common] = old.values[common]
            poison[common] = np.broadcast_to(old.poison, old.values.shape)[common]
            return Cells(fresh.values, poison) if poison.any() else fresh

        by_index = frozenset(name for name in cells if name.part != "memory")
        valuation = Valuation(dict(numbers), {}, draw, by_index)
        try:
            found = self._replayer.compare(valuation, self._budget, self.best.variation.choices)
        except (TooLarge, Inexpressible):
            return False
        if not isinstance(found, Difference):
            return False
        if not may_obscure and _obscurity(found) > _obscurity(self.best):
            return False
        self.best = found
        return True

    @property
    def _numbers(self) -> dict[InputKey, int]:
        return self.best.valuation.numbers

    @property
    def _cells(self) -> dict[InputKey, Cells]:
        return self.best.valuation.cells

    def _without(self, parts: Collection[str]) -> dict[InputKey, int]:
        return {name: n for name, n in self._numbers.items() if name.part not in parts}

    def _only_indices(self) -> dict[InputKey, Cells]:
        return {n: Cells(self._cells[n].values) for n in self._indices if n in self._cells}

    def drop_poison(self) -> None:
        poisoned = [name for name, cells in self._cells.items() if cells.poison.any()]
        clean = {name: Cells(cells.values) for name, cells in self._cells.items()}
        if not poisoned or any(
            self._attempt(self._numbers, cells, True) for cells in (self._only_indices(), clean, {})
        ):
            return
        for name in poisoned:
            self._attempt(self._numbers, self._cells | {name: clean[name]}, True)

    def drop_layouts(self) -> None:
        """Dense buffers that do not alias, or at least the latter."""
        for parts in (_LAYOUT, _ALIASING):
            numbers = self._without(parts)
            if numbers == self._numbers or any(
                self._attempt(numbers, cells, True) for cells in (self._cells, self._only_indices())
            ):
                return

    def _extents(self) -> dict[InputKey, int]:
        """Index arguments count too, since they often must agree with an extent."""
        sizes = {k: n for k, n in self._numbers.items() if k.part == "size" or k == VSCALE}
        return sizes | {name: int(cells.values) for name, cells in self._only_indices().items()}

    def _lower_to(self, changes: dict[InputKey, int]) -> bool:
        cells = self._cells | {
            name: Cells(np.asarray(value), self._cells[name].poison)
            for name, value in changes.items()
            if name in self._indices
        }
        sizes = {name: value for name, value in changes.items() if name not in self._indices}
        if sizes.get(VSCALE) == 0:
            return False
        has_strides = any(name.part == "stride" for name in self._numbers)
        return self._attempt(self._without(_DERIVED) | sizes, cells) or (
            has_strides and bool(sizes) and self._attempt(self._numbers | sizes, cells)
        )

    def _lowerings(self, extents: dict[InputKey, int]) -> Iterator[dict[InputKey, int]]:
        """All at once, then those that are equal, each alone, and pairs in step."""
        for cap in (0, 1, 2, 3, 4, 8):
            yield {name: cap for name, value in extents.items() if abs(value) > cap}
        for value in sorted(set(extents.values()), reverse=True):
            equals = [name for name in extents if extents[name] == value]
            for group in [equals, *[[name] for name in equals]]:
                yield from (dict.fromkeys(group, lower) for lower in _below(value))
        for pair in combinations([name for name, value in extents.items() if value > 0], 2):
            yield {name: extents[name] // 2 for name in pair}
            yield {name: extents[name] - 1 for name in pair}
            a, b = sorted(pair, key=extents.__getitem__)
            if extents[a] > 1 and extents[b] % extents[a] == 0:
                yield {a: extents[a] - 1, b: extents[b] - extents[b] // extents[a]}

    def lower_extents(self) -> bool:
        lowerings = {tuple(found.items()): found for found in self._lowerings(self._extents())}
        return any(self._lower_to(changes) for changes in lowerings.values() if changes)

    def lower_layouts(self) -> None:
        for name in [name for name in self._numbers if name.part in ("offset", "stride", "base")]:
            for lower in _below(self._numbers.get(name, 0)):
                tight = {k: n for k, n in self._numbers.items() if k.part != "capacity" or k.at}
                if self._attempt(tight | {name: lower}, self._cells):
                    break

    def simplify_contents(self) -> None:
        """Distinct small numbers, wherever the failure does not need others."""
        if self._attempt(self._numbers, self._only_indices()):
            return
        for name in [name for name in self._cells if name not in self._indices]:
            others = {other: cells for other, cells in self._cells.items() if other != name}
            if name in self._cells and not self._attempt(self._numbers, others):
                self._simplify_elements(name)

    def _simplify_elements(self, name: InputKey) -> None:
        shape = self._cells[name].values.shape
        if name not in self._types or self._cells[name].values.size > _FEW_ELEMENTS:
            return
        plain = Drawer("distinct", 0, Model())(name, self._types[name], shape).values
        for index in np.ndindex(shape):
            old = self._cells[name]
            is_small = old.values.dtype.kind == "i" and abs(int(old.values[index])) < 10
            for value in () if is_small or old.values[index] == plain[index] else (plain[index], 0):
                values = old.values.copy()
                values[index] = value
                if self._attempt(self._numbers, self._cells | {name: Cells(values, old.poison)}):
                    break
