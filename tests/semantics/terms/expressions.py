"""Random integer and Boolean terms, each with its plain value in Python beside it."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from mlir_prove.semantics.terms import arrays, comparisons, connectives, integers, logic
from mlir_prove.semantics.terms.node import BOOL, INT, Term, integer, make, variable
from tests.semantics.edges import edge_integer
from tests.semantics.terms.readings import raw_equal, raw_sum


class Expression(NamedTuple):
    """`raw` is the last operation, unsimplified, on the same operands."""

    term: Term
    raw: Term
    value: Callable[[dict], int]


def node(op, *args, data=None, scale=1):
    bound = scale * (2 * max(max(-arg.lo, arg.hi) for arg in args) + 2)
    return make(op, INT, args, data, -bound, bound)


def hidden(term):
    """The encoders count on the constructors to make a constant divisor positive."""
    return raw_sum(0, (term, 1))


def divide(a, b):
    return a // b if b else 0


def remainder(a, b):
    return a % b if b else a


def wrap(value, width):
    half = 1 << width - 1
    return (value + half) % (2 * half) - half


def _negated(term):
    return raw_sum(0, (term, -1))


def _raw_at_least(a, b):
    return make("nonnegative", BOOL, (raw_sum(0, (a, 1), (b, -1)),))


def _bitwise(op, plain):
    return lambda a, b: integers.bitwise(op, a, b), lambda a, b: node(op, a, b), plain


def _toward_zero(a, b):
    return divide(abs(a), abs(b)) * (1 if (a < 0) == (b < 0) else -1)


# The constructor, the raw node (if the operation has one), and the value.
BINARY = {
    "add": (operator.add, lambda a, b: raw_sum(0, (a, 1), (b, 1)), operator.add),
    "subtract": (operator.sub, lambda a, b: raw_sum(0, (a, 1), (b, -1)), operator.sub),
    "multiply": (
        operator.mul,
        lambda a, b: node("product", a, b, scale=min(max(-t.lo, t.hi, 1) for t in (a, b))),
        operator.mul,
    ),
    "div": (operator.floordiv, lambda a, b: node("div", a, hidden(b)), divide),
    "mod": (operator.mod, lambda a, b: node("mod", a, hidden(b)), remainder),
    "ceil": (
        integers.ceil_divide,
        lambda a, b: _negated(node("div", _negated(a), hidden(b))),
        lambda a, b: -divide(-a, b),
    ),
    "quotient": (integers.truncating_divide, None, _toward_zero),
    "rest": (integers.truncating_remainder, None, lambda a, b: a - b * _toward_zero(a, b)),
    "min": (comparisons.minimum, lambda a, b: node("min", a, b), min),
    "max": (comparisons.maximum, lambda a, b: _negated(node("min", _negated(a), _negated(b))), max),
    "bit_and": _bitwise("bit_and", operator.and_),
    "bit_or": _bitwise("bit_or", operator.or_),
    "bit_xor": _bitwise("bit_xor", operator.xor),
    "at least": (operator.ge, _raw_at_least, operator.ge),
    "equal": (logic.equal, raw_equal, operator.eq),
}
_ARITHMETIC = [*list(BINARY)[:-2], *["add", "subtract", "multiply", "div", "mod"] * 2]


class Expressions:
    """`built` holds every expression made so far, and later ones share them."""

    def __init__(self, random, widths):
        self.random, self.widths, self.built = random, widths, []
        self.inputs, self.variables = [], []
        for name in "abc":
            lo, hi = integers.signed_range(random.choice(widths))
            lo, hi = random.choice([(lo, hi), (lo, hi), (0, hi - lo), (1, hi + 2)])
            self.inputs.append(arrays.read(arrays.unknown(name, INT, lo, hi)))
        self.leaves = [self.leaf(term) for term in self.inputs]
        self.extents = []
        for name in range(2):
            extent = random.choice([*self.leaves, self.constant(random.choice([2, 3, 4, 8]))])
            if random.random() < 0.3:
                extent = self.binary(random.choice(["min", "ceil", "add"]), extent, self.number(0))
            if (index := variable(name, extent.term)).op == "variable":
                self.variables.append(index)
                self.extents.append(extent)
                self.leaves.append(self.leaf(index))

    def point(self):
        """Values for the leaves, or `None` if a variable has no index to take."""
        values = {leaf: edge_integer(self.random, leaf.lo, leaf.hi) for leaf in self.inputs}
        for index, extent in zip(self.variables, self.extents, strict=True):
            if extent.value(values) <= 0:
                return None
            values[index] = edge_integer(self.random, 0, extent.value(values) - 1)
        return values

    def leaf(self, term):
        return Expression(term, term, lambda values: values[term])

    def constant(self, number):
        return Expression(integer(number), integer(number), lambda _: number)

    def apply(self, constructor, raw, plain, *operands):
        terms = [operand.term for operand in operands]
        term, known = constructor(*terms), {}

        def value(values):
            key = tuple(values.values())
            if key not in known:
                known[key] = plain(*[operand.value(values) for operand in operands])
            return known[key]

        self.built.append(Expression(term, raw(*terms) if raw else term, value))
        return self.built[-1]

    def binary(self, name, lhs, rhs):
        return self.apply(*BINARY[name], lhs, rhs)

    def any_constant(self):
        power = 1 << self.random.choice(self.widths)
        small = [-4, -3, -1, 0, 1, 2, 2, 3, 4, 4, 6, 8, 12]
        return self.constant(self.random.choice([*small, power, power - 1, -power // 2]))

    def number(self, depth):
        random = self.random
        if depth <= 0:
            earlier = [e for e in self.built if e.term.sort == INT] or self.leaves
            return random.choice(
                random.choice([self.leaves, self.leaves, earlier, [self.any_constant()]])
            )
        makers = [self._wrapped, self._shifted, self._chosen, self._address, self._rejoined]
        return random.choice([*makers, *[self._arithmetic] * 6])(depth - 1)

    def _arithmetic(self, depth):
        rhs = self.any_constant() if self.random.random() < 0.4 else self.number(depth - 1)
        return self.binary(self.random.choice(_ARITHMETIC), self.number(depth), rhs)

    def _wrapped(self, depth):
        width = self.random.choice(self.widths)
        return self.apply(
            lambda a: integers.wrap(a, width),
            lambda a: (
                make("wrap", INT, (hidden(a),), width, *integers.signed_range(width))
                if integers.signed_width(a) >= width
                else a
            ),
            lambda a: wrap(a, width),
            self.number(depth),
        )

    def _shifted(self, depth):
        width = self.random.choice(self.widths)
        op, shift = self.random.choice(
            [("shift_left", operator.lshift), ("shift_right", operator.rshift)]
        )
        return self.apply(
            lambda a, b: getattr(integers, op)(a, b, width),
            lambda a, b: node(op, a, b % width, data=width, scale=1 << width),
            lambda a, b: shift(a, b % width),
            self.number(depth),
            self.number(0),
        )

    def _chosen(self, depth):
        arms = [self.number(self.random.choice([0, depth])) for _ in range(2)]
        if self.random.random() < 0.3:
            arms = [self.any_constant(), self.any_constant()]
        bound = self.binary("add", arms[1], self.constant(self.random.randint(-2, 2)))
        condition = self.random.choice([self.binary("at least", arms[0], bound), self.truth(depth)])
        self.random.shuffle(arms)

        def raw(c, a, b):
            return make("ite", INT, (c, a, b), None, min(a.lo, b.lo), max(a.hi, b.hi))

        return self.apply(logic.ite, raw, lambda c, a, b: a if c else b, condition, *arms)

    def _address(self, depth):
        """`q * d + r`, where `r` is often an index below `d`, and often divided again."""
        pairs = list(zip(self.leaves[3:], self.extents, strict=True))
        rest, size = self.random.choice([*pairs, (self.number(0), self.any_constant())])
        address = self.binary("add", self.binary("multiply", self.number(depth), size), rest)
        divisor = self.random.choice([size, self.binary("multiply", size, self.number(0))])
        return self.binary(self.random.choice(["div", "mod", "subtract"]), address, divisor)

    def _rejoined(self, depth):
        """`(x div d) * d + x mod d`, scaled alike or not."""
        whole, size, scale = self.number(depth), self.number(0), self.number(0)
        high = self.binary("multiply", self.binary("div", whole, size), size)
        low = self.binary("multiply", self.binary("mod", whole, size), scale)
        other = self.random.choice([scale, scale, self.number(0)])
        return self.binary("add", self.binary("multiply", high, other), low)

    def truth(self, depth):
        kind = self.random.choice(["at least", "equal"] * 2 + ["and", "or", "not", "same", "in"])
        if depth <= 0 or kind in BINARY:
            kind = kind if kind in BINARY else "at least"
            return self.binary(kind, self.number(depth), self.number(depth - 1))
        if kind == "in":
            operands = self.number(depth - 1), self.number(0)
            return self.apply(comparisons.within, None, lambda i, n: 0 <= i < n, *operands)
        first = self.truth(depth - 1)
        if kind == "not":
            return self.apply(
                connectives.negate, lambda a: make(kind, BOOL, (a,)), operator.not_, first
            )
        second = self.random.choice([e for e in self.built if e.term.sort == BOOL])
        if kind == "same":
            return self.apply(logic.equal, raw_equal, operator.eq, first, second)
        connect = operator.and_ if kind == "and" else operator.or_
        return self.apply(connect, lambda *both: make(kind, BOOL, both), connect, first, second)
