"""An affine expression that we call settled comes out of MLIR's parser as it went in."""

import subprocess
from collections import Counter
from random import Random

import pytest

from mlir_prove.ir.affine import Binary, Constant
from mlir_prove.ir.misread import is_taken_for_remainder
from mlir_prove.ir.settled import is_settled
from mlir_prove.ir.syntax import parse
from tests.environment import tool
from tests.soak import IS_SOAKING, SEED

NUMBERS = ("1", "-1", "2", "-2", "3", "4", "-4", "8", "0", str(2**62))


def module_of(texts):
    maps = ", ".join(f"affine_map<(d0, d1)[s0, s1] -> ({text})>" for text in texts)
    return f"module attributes {{a.maps = [{maps}]}} {{}}"


def expressions(module):
    return [map.results[0] for map in parse(module).attributes["a.maps"].elements]


def drawn(random, depth, names=("d0", "d1", "s0", "s1")):
    if not depth or random.random() < 0.15:
        return random.choice([*names, *names, random.choice(NUMBERS)])
    lhs = drawn(random, depth - 1, names)
    operator = random.choice(["+", "+", "-", "*", "*", "floordiv", "ceildiv", "mod"])
    if operator in "+-":
        return f"({lhs} {operator} {drawn(random, depth - 1, names)})"
    is_symbolic = random.random() < 0.25
    rhs = drawn(random, depth - 1, ("s0", "s1")) if is_symbolic else random.choice(NUMBERS)
    return f"({lhs} {operator} {rhs})"


def shape(expr):
    """A factor and what it multiplies. The printer drops the brackets inside a sum."""
    if not isinstance(expr, Binary):
        return (expr.value, None) if isinstance(expr, Constant) else (1, expr)
    lhs, rhs = shape(expr.lhs), shape(expr.rhs)
    if expr.operator == "*" and None in (lhs[1], rhs[1]):
        return lhs[0] * rhs[0], lhs[1] or rhs[1]
    if expr.operator not in ("+", "*"):
        return 1, (expr.operator, lhs, rhs)
    parts = Counter()
    for factor, rest in (lhs, rhs):
        is_inner = factor == 1 and isinstance(rest, tuple) and rest[0] == expr.operator
        parts.update(dict(rest[1]) if is_inner else [(factor, rest)])
    return 1, (expr.operator, frozenset(parts.items()))


def test_mlir_keeps_each_settled_expression():
    random = Random(SEED)
    texts = [drawn(random, random.randint(1, 4)) for _ in range(30_000 if IS_SOAKING else 1500)]
    pairs = zip(texts, expressions(module_of(texts)), strict=True)
    settled = {
        text: expr for text, expr in pairs if is_settled(expr) and not is_taken_for_remainder(expr)
    }
    assert len(settled) > len(texts) / 10
    command = [tool("mlir-opt-22"), "--mlir-print-local-scope"]
    written = module_of(settled)
    done = subprocess.run(command, input=written, capture_output=True, text=True, check=True)
    printed = zip(settled, expressions(done.stdout), strict=True)
    assert [text for text, expr in printed if shape(expr) != shape(settled[text])] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d0 * 4 + d1 - 3", True),
        ("-(d0 * s0) + d1 floordiv 4 - (d1 mod 8) * 2", True),
        ("(d0 + s0 - 1) ceildiv s1", True),
        ("d0 - 4 + d1", True),
        ("(d0 - 4 + d1) floordiv 4", False),
        ("s0 floordiv 3 + d1 - s0 floordiv 3", False),
        ("d0 + 4 + 4", False),
        ("(d0 * -1) * s0", False),
        ("-(-(d0 - 4)) + d1", False),
        ("d0 * s0 + (s0 * d0) * -2", False),
        ("(d0 - 8) floordiv 2", False),
        ("d0 - (d0 floordiv 4) * 4", False),
        (f"d0 * {2**62} * 2", False),
    ],
)
def test_what_splits_a_dividend_or_merges_terms_is_not_settled(text, expected):
    assert [*map(is_settled, expressions(module_of([text])))] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "d0 + ((d0 floordiv 4) * 4 - 1)",
        "d0 + 5 + ((d0 floordiv s0) * s0 - 1)",
        "(d0 + ((d0 floordiv 4) * 8 - 2) floordiv 2) * 3",
        "(d0 * 2 + ((d0 floordiv 4) * 4 - 1) * 2) floordiv 2",
        "(d0 * 2 + d1 floordiv 4 + d1) floordiv 2",
        "d0 + (d0 floordiv 4) * 4 - 1",
        "d0 + ((d0 floordiv 4) * -4 - 1)",
        "d0 + ((d1 floordiv 4) * 4 - 1)",
        "d0 + ((d0 floordiv 4) * 4 + 1 - d1)",
        "d0 + ((s0 floordiv 2) * 3 - 1) + (d0 floordiv 4) * 4 - (s0 floordiv 2) * 3",
        "d0 + (d0 - 1) floordiv 4",
    ],
)
def test_we_know_which_sums_mlir_takes_for_a_remainder(text):
    command, written = [tool("mlir-opt-22")], module_of([text])
    done = subprocess.run(command, input=written, capture_output=True, text=True, check=True)
    assert is_taken_for_remainder(*expressions(written)) == (" mod " in done.stdout)
