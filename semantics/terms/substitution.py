"""Replacing parts of terms, with every constructor simplifying again on the way."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from mlir_prove.semantics.terms import (
    arrays,
    comparisons,
    complexes,
    connectives,
    floats,
    integers,
    logic,
    polynomials,
)
from mlir_prove.semantics.terms.node import Term, variable

# Says what an array holds at an index.
Definition = Callable[[Sequence[Term]], Term]

_CONSTRUCTORS: dict[str, Callable[[list[Term], Any], Term]] = {
    "variable": lambda args, name: variable(name, args[0]),
    "read": lambda args, _: arrays.read(args[0], args[1:]),
    "not": lambda args, _: connectives.negate(args[0]),
    "and": lambda args, _: connectives.all_of(args),
    "or": lambda args, _: connectives.any_of(args),
    "ite": lambda args, _: logic.ite(*args),
    "equal": lambda args, _: logic.equal(*args),
    "nonnegative": lambda args, _: comparisons.nonnegative(args[0]),
    "zero": lambda args, _: comparisons.is_zero(args[0]),
    "sum": lambda args, data: polynomials.linear_combination(
        data[0], zip(args, data[1], strict=True)
    ),
    "product": lambda args, _: polynomials.product(args),
    "div": lambda args, _: integers.floor_divide(*args),
    "mod": lambda args, _: integers.modulo(*args),
    "min": lambda args, _: comparisons.minimum(*args),
    "wrap": lambda args, width: integers.wrap(args[0], width),
    "bit_and": lambda args, _: integers.bitwise("bit_and", *args),
    "bit_or": lambda args, _: integers.bitwise("bit_or", *args),
    "bit_xor": lambda args, _: integers.bitwise("bit_xor", *args),
    "complex": lambda args, _: complexes.join(*args),
    "part": lambda args, data: complexes.part(args[0], *data),
    "shift_left": lambda args, width: integers.shift_left(args[0], args[1], width),
    "shift_right": lambda args, width: integers.shift_right(args[0], args[1], width),
}


class BinderBody:
    """The data of a term that binds an index. Only it knows how to open and close that term."""

    __slots__ = ()

    def applied(self, term: Term, args: list[Term]) -> Term:
        """The same binder on other operands."""
        raise NotImplementedError

    def transformed(self, term: Term, change: Callable[[Term], Term]) -> Term:
        """The binder with each of its parts changed."""
        raise NotImplementedError


def rebuild(term: Term, args: list[Term]) -> Term:
    """The same operation on other operands."""
    if tuple(args) == term.args:
        return term
    if isinstance(term.data, BinderBody):
        return term.data.applied(term, args)
    constructor = _CONSTRUCTORS.get(term.op)
    if constructor is None:
        return floats.node(term.op, term.sort, tuple(args), term.data)
    return constructor(args, term.data)


class Substitution:
    """Puts terms for terms, and definitions for the states of loops, all at once."""

    def __init__(
        self, terms: Mapping[Term, Term], definitions: Mapping[Term, Definition] | None = None
    ) -> None:
        self._done = dict(terms)
        self._definitions = definitions or {}
        replaced = [*terms, *self._definitions]
        # Only variables and states are tracked; anything else must be looked for everywhere.
        self._tracked = frozenset(replaced) if all(t in t.free for t in replaced) else None

    def __call__(self, term: Term) -> Term:
        found = self._done.get(term)
        if found is not None:
            return found
        if not term.args or (self._tracked is not None and self._tracked.isdisjoint(term.free)):
            return term
        done = self._done[term] = self._replaced(term)
        return done

    def _replaced(self, term: Term) -> Term:
        if term.op == "ite":
            condition = self(term.args[0])
            if condition.op == "const":
                return self(term.args[1 if condition.data else 2])
        elif term.op == "read" and term.args[0] in self._definitions:
            return self._definitions[term.args[0]]([self(arg) for arg in term.args[1:]])
        elif isinstance(term.data, BinderBody) and any(
            arg in self._definitions for arg in term.args
        ):
            return term.data.transformed(term, self.__call__)
        # Calling the method, not the object, keeps deep terms off the C stack.
        return rebuild(term, [self.__call__(arg) for arg in term.args])


def substitute(term: Term, terms: Mapping[Term, Term]) -> Term:
    return Substitution(terms)(term)


def at(indices: Sequence[Term], values: Sequence[Term]) -> dict[Term, Term]:
    """Puts `values` for `indices`. An index over a unit extent is just 0, and is skipped."""
    pairs = zip(indices, values, strict=True)
    return {index: value for index, value in pairs if index is not value and index.op != "const"}
