"""A rule's `let` and `where` at every rank at once. Its instances have checked their kinds."""

from collections.abc import Callable, Sequence, Set
from functools import reduce
from typing import Any

from attrs import frozen

from mlir_prove.checker.rules.every_rank.errors import NotCovered, Positional
from mlir_prove.checker.rules.every_rank.pattern import Place
from mlir_prove.checker.rules.every_rank.side import Side
from mlir_prove.checker.rules.every_rank.values import Held
from mlir_prove.checker.rules.expressions import (
    DIVISIONS,
    LIMITS,
    MEASURES,
    REDUCTIONS,
    Expression,
)
from mlir_prove.checker.rules.rule import Let
from mlir_prove.checker.rules.scope import limit_of, reads_unsigned
from mlir_prove.checker.rules.snippets import member
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.comparisons import maximum, minimum
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.node import TRUE, ZERO, Term, integer
from mlir_prove.semantics.values import Scalar, index_value, index_width, is_moderate

_ARITHMETIC: dict[str, Callable[[Term, Term], Term]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "floordiv": integers.floor_divide,
    "ceildiv": integers.ceil_divide,
    "mod": integers.modulo,
    "min": minimum,
    "max": maximum,
}
_ORDERS: dict[str, Callable[[Term, Term], Term]] = {
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
}


@frozen
class _Number:
    """It `is_known` unless it needs poison or a divisor below 1."""

    term: Term
    is_known: Term = TRUE


@frozen
class _Truth:
    """It may be neither."""

    is_true: Term
    is_false: Term


@frozen
class _List:
    entries: Sequence[Any]
    place: Place


class Evaluator:
    """`rank` is that of the outline. `sums` gathers those that span open axes."""

    def __init__(self, side: Side, rank: int, packs: Set[str]) -> None:
        self._side, self._axes, self._rank, self._packs = side, side.axes, rank, packs
        self._is_affine = False
        self.sums: list[Expression] = []

    def define(self, let: Let) -> list[Held]:
        self._is_affine = True
        found = self._value(let.value)
        if not isinstance(found, _List):
            found = _List([found] * (self._rank if let.is_pack else 1), None)
        elif found.place != self._rank - 1 or len(found.entries) != self._rank:
            raise _misaligned(let.value)
        for entry in found.entries:
            self._side.require(entry.is_known)
        return [index_value(entry.term) for entry in found.entries]

    def holds(self, condition: Expression) -> Term:
        """True wherever the `where` keeps an input."""
        self._is_affine = False
        operator, operands = condition.operator, condition.operands
        if operator == "and":
            return all_of(map(self.holds, operands))
        if operator == "or" and not all(isinstance(self._value(o), _List) for o in operands):
            return any_of(map(self.holds, operands))
        found = self._value(condition)
        entries = found.entries if isinstance(found, _List) else [found]
        return self._axes.all(entry.is_true for entry in entries)

    def _value(self, expression: Expression) -> Any:
        operator, operands = expression.operator, expression.operands
        if operator == "number":
            return _Number(integer(int(expression.datum)))
        if operator in ("value", "unsigned", *LIMITS):
            return self._read(expression)
        if operator in MEASURES:
            return self._measure(expression)
        given = list(map(self._value, operands))
        lists = [operand for operand in given if isinstance(operand, _List)]
        if operator == "list":
            return self._joined(expression, given)
        if operator == "item":
            if lists[0].place is not None and int(expression.datum) >= lists[0].place:
                raise Positional(f"{expression} picks out one axis by its number")
            return lists[0].entries[int(expression.datum)]
        if operator in REDUCTIONS:
            return self._reduced(expression, lists[0])
        if not lists:
            return self._applied(operator, given)
        if len({(len(each.entries), each.place) for each in lists}) > 1:
            raise _misaligned(expression)
        rows = [
            [operand.entries[n] if isinstance(operand, _List) else operand for operand in given]
            for n in range(len(lists[0].entries))
        ]
        return _List([self._applied(operator, row) for row in rows], lists[0].place)

    def _named(self, name: str, is_repeated: bool = False) -> Any:
        value = next((value for value in self._side.values if value.name == name), None)
        if value is None or (value in self._side.pattern.repeated) != is_repeated:
            raise Positional(f"{name} picks out one axis by its number")
        return self._side[value]

    def _read(self, expression: Expression) -> Any:
        operator = expression.operator
        name = str((expression.operands[0] if expression.operands else expression).datum)

        def number(scalar: Scalar) -> _Number:
            if operator in LIMITS:
                return _Number(integer(limit_of(scalar.type, operator)))
            is_unsigned = operator == "unsigned" or reads_unsigned(scalar.type)
            return _Number(scalar.unsigned if is_unsigned else scalar.term, ~scalar.poison)

        if name not in self._packs:
            return number(self._named(name))
        if any(value.name == name for value in self._side.values):
            raise NotCovered(f"{name} is the name of both a value and a pack")
        last = self._rank - 1
        members = [self._named(member(name, axis), axis == last) for axis in range(self._rank)]
        return _List(list(map(number, members)), last)

    def _measure(self, measure: Expression) -> Any:
        subject = self._named(str(measure.operands[0].datum))
        if measure.operator == "offset":
            return _Number(subject.descriptor.offset)
        terms = subject.shape if measure.operator == "size" else subject.descriptor.strides
        return _List(list(map(_Number, terms)), subject.place)

    def _joined(self, expression: Expression, given: Sequence[Any]) -> _List:
        entries: list[Any] = []
        places = []
        for part in [each if isinstance(each, _List) else _List([each], None) for each in given]:
            places += [] if part.place is None else [len(entries) + part.place]
            entries += part.entries
        if len(places) > 1:
            raise _misaligned(expression)
        return _List(entries, places[0] if places else None)

    def _reduced(self, expression: Expression, given: _List) -> Any:
        operator, entries = expression.operator, given.entries
        if operator in ("all", "any"):
            trues, falses = [e.is_true for e in entries], [e.is_false for e in entries]
            if operator == "all":
                return _Truth(self._axes.all(trues), self._axes.some(any_of(falses)))
            return _Truth(self._axes.some(any_of(trues)), self._axes.all(falses))
        joiner, neutral = REDUCTIONS[operator]
        if given.place is None:
            first, *rest = entries or [_Number(integer(neutral))]
            return reduce(lambda a, b: self._applied(joiner, [a, b]), rest, first)
        if operator == "product":
            raise NotCovered(f"{expression} couples axes")
        self.sums.append(expression)
        found = ZERO
        for axis, entry in enumerate(entries):
            step = entry.term
            if axis == given.place:
                self._limit(found + self._axes.total(step, so_far=True))
                step = self._axes.total(step)
            found = self._limit(found + step)
        return _Number(found, self._axes.all(entry.is_known for entry in entries))

    def _applied(self, operator: str, operands: Sequence[Any]) -> Any:
        if operator == "not":
            return _Truth(operands[0].is_false, operands[0].is_true)
        if operator in ("and", "or"):
            both, either = (all_of, any_of)[:: 1 if operator == "and" else -1]
            return _Truth(
                both([o.is_true for o in operands]), either([o.is_false for o in operands])
            )
        terms, is_known = [o.term for o in operands], all_of([o.is_known for o in operands])
        if operator in _ARITHMETIC:
            is_known &= terms[1] >= 1 if operator in DIVISIONS else TRUE
            return _Number(self._computed(operator, *terms), is_known)
        if operator == "power_of_two":
            holds = any_of([terms[0].eq(1 << n) for n in range(max(terms[0].hi, 0).bit_length())])
        elif operator in _ORDERS:
            holds = _ORDERS[operator](*terms)
        else:
            holds = self._axes.equal(*terms) if operator == "==" else ~self._axes.equal(*terms)
        return _Truth(is_known & holds, is_known & ~holds)

    def _computed(self, operator: str, lhs: Term, rhs: Term) -> Term:
        found = _ARITHMETIC[operator](lhs, rhs)
        if self._side.is_source and (found.is_constant or found in (lhs, rhs)):
            # The reader of affine maps drops such steps, and so their assumption.
            return found
        # Affine arithmetic negates these.
        negated = {"-": rhs, "ceildiv": lhs}.get(operator, ZERO)
        if not (self._side.is_source and negated.is_constant):
            self._limit(-negated)
        return self._limit(found) if operator in ("+", "-", "*") else found

    def _limit(self, term: Term) -> Term:
        """One step of the arithmetic of a `let`."""
        if not self._is_affine:
            return term
        if self._side.is_source:
            self._side.require(is_moderate(term))
        elif not (self._side.is_lenient and self._axes.multiplies_unknowns(term)):
            self._side.require(integers.fits(term, index_width()))
        return term


def _misaligned(expression: Expression) -> NotCovered:
    return NotCovered(f"{expression} couples axes, as its lists do not line up at every rank")
