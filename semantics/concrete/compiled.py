"""Runs a `Nest` as generated Python, with each array a list that is changed in place.

The text is made of numbers and of names chosen here, so nothing of the input's text gets into it.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from attrs import define, field

from mlir_prove.semantics.budget import METER, Budget
from mlir_prove.semantics.concrete.statements import by_kernel, expression, number_of
from mlir_prove.semantics.concrete.tables import elements_of
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms import folding
from mlir_prove.semantics.terms.nests import Carried, Check, Nest, Patch
from mlir_prove.semantics.terms.node import BOOL, INT, Term, integer, walk
from mlir_prove.semantics.terms.polynomials import dot

_MOST_ELEMENTS = 2**24
# Python allows no more than 20 blocks in one another.
_DEEPEST = 18

_WORK_FOR_A_LINE = 25
_WORK_FOR_A_KERNEL = 12_000
_WORK_TO_CONVERT = 40
_WORK_TO_COPY = 3


class CheckFailed(Exception):
    def __init__(self, reason: Hashable, trips: Sequence[int]) -> None:
        super().__init__()
        self.reason, self.trips = reason, trips


@define(eq=False)
class _Stretch:
    """Lines that run between two loops, or between the start of a body and its first loop."""

    number: int
    depth: int
    lines: list[str] = field(factory=list)
    work: int = 0
    names: dict[Term, str] = field(factory=dict)


@define(eq=False)
class _List:
    """An array in the generated code. `takers` are the stretches that end by patching it."""

    name: str
    shape: tuple[int, ...]
    home: _Stretch
    last_read: int = 0
    takers: list[_Stretch] = field(factory=list)

    @property
    def is_spare(self) -> bool:
        """Whether the one patch of it may change it, as nothing reads it afterwards."""
        (taker, *others) = self.takers
        return not others and taker.depth == self.home.depth and self.last_read <= taker.number


@define(eq=False)
class _Update:
    """Gives `name` the value `start`, and then makes the `stores`: a guard, a place and a value."""

    name: str
    start: _List | str
    stores: list[tuple[str, str, str]]
    size: int


@define(eq=False)
class _Loop:
    counter: str
    count: str
    stretches: list[_Stretch]
    # These stand between the stretches.
    inner: "list[_Loop]" = field(factory=list)
    entry: list[_Update] = field(factory=list)
    step: list[_Update] = field(factory=list)


class _Writer:
    """Each term is computed in the first stretch that has all that it mentions."""

    def __init__(self) -> None:
        self.constants: dict[str, Any] = {"CheckFailed": CheckFailed}
        self._serials = count()
        self.visible = [_Stretch(next(self._serials), 0)]
        self._lists: dict[Term, _List] = {}
        self._counters: list[str] = []

    def _fresh(self, letter: str) -> str:
        return f"{letter}{next(self._serials)}"

    def _constant(self, value: Any) -> str:
        name = self._fresh("c")
        self.constants[name] = value
        return name

    def _found(self, term: Term) -> tuple[str, _Stretch] | None:
        return next(((s.names[term], s) for s in reversed(self.visible) if term in s.names), None)

    def name_of(self, term: Term) -> str:
        for part in walk([term], lambda part: self._found(part) is None):
            if part.op not in ("table", "state") and self._found(part) is None:
                self._compute(part)
        return self._place(term)[0]

    def _place(self, term: Term) -> tuple[str, _Stretch]:
        if (found := self._found(term)) is None:
            raise Inexpressible("a trip uses an index or a state from outside its nest")
        return found

    def _compute(self, term: Term) -> None:
        if term.is_constant:
            value = number_of(folding.array_of(term), term.sort)
            self.visible[0].names[term] = (
                f"({value:#x})" if term.sort == INT else self._constant(value)
            )
        elif term.op == "variable":
            raise Inexpressible("a trip works on whole arrays")
        elif term.op == "read":
            self._read(term)
        else:
            args, homes = zip(*map(self._place, term.args), strict=True) if term.args else ((), ())
            text = expression(term, args)
            work = _WORK_FOR_A_LINE * len(args) if text else _WORK_FOR_A_KERNEL
            text = text or f"{self._constant(by_kernel(term))}({', '.join(args)})"
            self._define(term, text, homes, work)

    def _define(self, term: Term, text: str, homes: Sequence[_Stretch], work: int) -> _Stretch:
        home = max(homes, key=lambda stretch: stretch.number)
        home.names[term] = self._fresh("t")
        home.lines.append(f"{home.names[term]} = {text}")
        home.work += work
        return home

    def _read(self, term: Term) -> None:
        array, *index = term.args
        if array.op == "state" and not index:
            name, home = self._place(array)
            self._define(term, name, [home], _WORK_FOR_A_LINE)
            return
        found = self._list(array)
        position = _position(index, found.shape)
        name, size = self.name_of(position), max(math.prod(found.shape), 1)
        # Out of range the element means nothing, so any will do.
        name += "" if 0 <= position.lo <= position.hi < size else f" % {size}"
        homes = [found.home, self._place(position)[1]]
        home = self._define(term, f"{found.name}[{name}]", homes, 2 * _WORK_FOR_A_LINE)
        found.last_read = max(found.last_read, home.number)

    def _list(self, array: Term) -> _List:
        if array.op == "table" and array not in self._lists:
            values = elements_of(array)
            name = self._constant(_as_list(values, array.sort))
            self._lists[array] = _List(name, values.shape, self.visible[0])
        if array not in self._lists or self._lists[array].home not in self.visible:
            raise Inexpressible("a trip reads an array from outside its nest")
        return self._lists[array]

    def _update(self, name: str, patch: Patch, shape: tuple[int, ...]) -> _Update:
        size = _size(shape)
        if patch.base is None:
            value = self.name_of(patch.cells[0][1])
            return _Update(name, f"[{value}] * {size}" if shape else value, [], size)
        base, stores = self._list(patch.base), []
        if base.shape != shape:
            base = self._broadcast(patch.base, shape)
        base.takers.append(self.visible[-1])
        for cell, element in patch.cells:
            inside = [
                f"0 <= {self.name_of(i)} < {n}"
                for i, n in zip(cell, shape, strict=True)
                if i.lo < 0 or i.hi >= n
            ]
            guard = f"if {' and '.join(inside)}: " if inside else ""
            stores.append((guard, self.name_of(_position(cell, shape)), self.name_of(element)))
        return _Update(name, base, stores, size)

    def _broadcast(self, table: Term, shape: tuple[int, ...]) -> _List:
        """A table leaves out the axes along which it does not vary."""
        if table.op != "table" or any(
            own not in (1, n) for own, n in zip(table.data.shape, shape, strict=True)
        ):
            raise Inexpressible("a loop carries a part of an array")
        values = _as_list(np.broadcast_to(elements_of(table), shape), table.sort)
        return _List(self._constant(values), shape, self.visible[0])

    def _enter(self, depth: int, symbols: list[tuple[Term, str, Carried]]) -> _Stretch:
        stretch = _Stretch(next(self._serials), depth)
        self.visible.append(stretch)
        for symbol, name, carried in symbols:
            stretch.names[symbol] = name
            if carried.shape:
                self._lists[symbol] = _List(name, carried.shape, stretch)
        return stretch

    def loop(self, nest: Nest) -> _Loop:
        outer, depth = len(self.visible), self.visible[-1].depth
        if depth >= _DEEPEST:
            raise Inexpressible("loops are nested too deeply")
        states = [(self._fresh("s"), carried) for carried in nest.carried]
        loop = _Loop(self._fresh("i"), self.name_of(nest.count), [])
        loop.entry = [self._update(name, c.initial, c.shape) for name, c in states]
        loop.stretches.append(self._enter(depth + 1, [(c.array, name, c) for name, c in states]))
        if not nest.counter.is_constant:
            self.visible[-1].names[nest.counter] = loop.counter
        self._counters.append(loop.counter)
        for part in nest.body:
            if isinstance(part, Check):
                self._check(part)
            else:
                loop.inner.append(self.loop(part))
                loop.stretches.append(self.visible[-1])
        loop.step = [self._update(name, c.step, c.shape) for name, c in states]
        self._counters.pop()
        del self.visible[outer:]
        self._enter(depth, [(c.result, name, c) for name, c in states])
        return loop

    def _check(self, check: Check) -> None:
        claim, reason = self.name_of(check.claim), self._constant(check.reason)
        here = self.visible[-1]
        here.lines.append(
            f"if not {claim}: raise CheckFailed({reason}, [{', '.join(self._counters)}])"
        )
        here.work += _WORK_FOR_A_LINE


def _size(shape: Sequence[int]) -> int:
    if math.prod(shape) > _MOST_ELEMENTS:
        raise TooLarge(f"a loop with no closed form uses an array of {math.prod(shape)} elements")
    return max(math.prod(shape), 1)


def _position(index: Sequence[Term], shape: Sequence[int]) -> Term:
    return dot(index, [integer(math.prod(shape[axis + 1 :])) for axis in range(len(shape))])


def _as_list(values: Array, sort: str) -> list[Any]:
    METER.spent += _WORK_TO_CONVERT * _size(values.shape)
    return values.ravel().tolist() if sort in (INT, BOOL) else list(values.flat)


def _assignments(updates: list[_Update]) -> tuple[list[str], int]:
    """The lines that make all the updates at once, and their work."""
    lines, moves, work = [], [], 0
    for update in updates:
        start, name = update.start, update.name
        if isinstance(start, _List) and start.is_spare:
            start = start.name
        else:
            start = start if isinstance(start, str) else f"{start.name}[:]"
            work += _WORK_TO_COPY * update.size
        if start != name:
            name = f"new_{name}"
            lines.append(f"{name} = {start}")
            moves.append(f"{update.name} = {name}")
        lines += [f"{guard}{name}[{place}] = {value}" for guard, place, value in update.stores]
    return lines + moves, work + 2 * _WORK_FOR_A_LINE * len(lines)


def _lines(loop: _Loop) -> Iterator[str]:
    step, work = _assignments(loop.step)
    work += _WORK_FOR_A_LINE + sum(stretch.work for stretch in loop.stretches)
    work += sum(_assignments(inner.entry)[1] + 20 * _WORK_FOR_A_LINE for inner in loop.inner)
    yield from _assignments(loop.entry)[0]
    yield f"for {loop.counter} in trips({loop.count}, {work}):"
    body = list(loop.stretches[0].lines)
    for inner, stretch in zip(loop.inner, loop.stretches[1:], strict=True):
        body += [*_lines(inner), *stretch.lines]
    yield from (f" {line}" for line in [*body, *step] or ["pass"])


def run_nest(nest: Nest, budget: Budget) -> list[Array]:
    """What it leaves in each of its states. Raises `CheckFailed`."""

    def trips(number: int, work: int) -> range:
        budget.check()
        budget.require_room(number, work * 1e-9)
        METER.spent += max(number, 0) * work
        return range(number)

    writer = _Writer()
    loop = writer.loop(nest)
    results = ", ".join(update.name for update in loop.entry)
    body = [*writer.visible[0].lines, *_lines(loop), f"return [{results}]"]
    scope = {**writer.constants, "trips": trips}
    exec("\n ".join(["def nest():", *body]), scope)
    with np.errstate(all="ignore"):
        finals = scope["nest"]()
    return [_as_array(final, carried) for final, carried in zip(finals, nest.carried, strict=True)]


def _as_array(final: Any, carried: Carried) -> Array:
    array, size = carried.array, math.prod(carried.shape)
    METER.spent += _WORK_TO_CONVERT * size
    values = np.array(final, numbers.dtype_of(array.sort, array.lo, array.hi))
    return values[:size].reshape(carried.shape) if carried.shape else values
