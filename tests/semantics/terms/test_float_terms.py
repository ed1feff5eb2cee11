"""Float terms: Z3 against NumPy, NumPy against exact arithmetic, and each simplification."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.kernels import operations as kernels
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.terms import arrays, floats, integers
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import BOOL, INT, integer, make
from tests.semantics.edges import edge_float_bits, edge_integer
from tests.semantics.terms.readings import ask, assert_z3_reads, by_numpy, raw_distinct, raw_equal
from tests.soak import IS_SOAKING, seeded

UNARY = ["fneg", "fabs", "sqrt", "floor", "ceil", "trunc", "round", "roundeven"]
BINARY = ["fadd", "fmul", "fdiv", "fmod", "fmax", "fmin", "fmaxnum", "fminnum"]
TESTS = {"flt": 2, "feq": 2, "equal": 2, "is_negative": 1}
ARITY = dict.fromkeys(UNARY, 1) | dict.fromkeys(BINARY, 2) | TESTS | {"fma": 3}
CONVERSIONS = ["convert", "from_integer", "to_integer", "to_bits", "of_bits"]
OPERATIONS = [*ARITY, *CONVERSIONS, "library", "relaxed"]
WIDTHS = [1, 8, 32, 63, 64, 65, 128]


def unknown(name, sort, *bounds):
    return arrays.read(arrays.unknown(name, sort, *bounds))


def raw(op, *args):
    return make(op, BOOL if op in TESTS else args[0].sort, args)


def any_constant(random, leaf):
    if leaf.sort == INT:
        return integer(edge_integer(random, leaf.lo, leaf.hi))
    return floats.from_bits(edge_float_bits(random, leaf.sort), leaf.sort)


def application(random, op, sort):
    """The operation on unknowns, and a constant for each unknown."""
    if op in ("from_integer", "of_bits"):
        width = FORMATS[sort].width if op == "of_bits" else random.choice(WIDTHS)
        n = unknown("n", INT, *random.choice([integers.signed_range(width), (0, 2**width - 1)]))
        return make(op, sort, (n,)), {n: any_constant(random, n)}
    args = [unknown(name, sort) for name in "xyz"[: ARITY.get(op, 1)]]
    inputs = {x: any_constant(random, x) for x in args}
    if op == "to_integer":
        width = random.choice(WIDTHS)
        bounds = random.choice([integers.signed_range(width), (0, 2**width - 1)])
        return floats.to_integer(*args, *bounds), inputs
    special = {
        "convert": lambda x: make(op, random.choice(list(FORMATS)), (x,)),
        "to_bits": floats.to_bits,
        "library": lambda x: floats.library("exp", x),
        "relaxed": lambda x: floats.relaxed(x, "afn"),
    }
    return special[op](*args) if op in special else raw(op, *args), inputs


def value_by_numpy(term, inputs):
    return arrays.constant(
        by_numpy(term, {leaf: by_numpy(value, {}) for leaf, value in inputs.items()})[()], term.sort
    )


@pytest.mark.parametrize("op", OPERATIONS)
@seeded(2, 60)
def test_z3_agrees_with_numpy(op, random):
    for sort in ("f16", "bf16", "f32", "f64", random.choice(list(FORMATS)[4:])):
        term, inputs = application(random, op, sort)
        value = value_by_numpy(term, inputs)
        is_exact = assert_z3_reads(term, inputs, value, Precision("bits", "exact"))
        all_ieee = all(FORMATS[s].is_ieee for s in (sort, term.sort) if s in FORMATS)
        assert is_exact == (all_ieee and op not in ("fmod", "library", "relaxed"))
        theories = ["linear", "nonlinear", "bits"], ["opaque", "ordered", "exact"]
        assert_z3_reads(term, inputs, value, Precision(*map(random.choice, theories)))


@pytest.mark.parametrize("sort", ["f8E5M2", "f8E4M3", "f8E3M4", *["bf16", "f16"] * IS_SOAKING])
@seeded(1, 4)
def test_the_circuits_of_z3_agree_with_numpy(sort, random):
    """Z3 computes on one pinned input itself; given a choice of inputs, it must build circuits."""
    for op in [op for op in (*ARITY, *CONVERSIONS) if op != "fmod"]:
        term, first = application(random, op, sort)
        if term.sort in FORMATS and not FORMATS[term.sort].is_ieee:
            continue
        cases = []
        for _ in range(100 if IS_SOAKING else 12):
            inputs = {leaf: any_constant(random, leaf) for leaf in first}
            wrong = raw_distinct(term, value_by_numpy(term, inputs))
            cases.append(all_of([wrong, *itertools.starmap(raw_equal, inputs.items())]))
        answer = ask([any_of(cases)], Precision("bits", "exact"), wanted=[term, *first])
        # Z3 refuses some operations on a format with more exponent than mantissa.
        refuses = answer.status == "unknown" and "f8E5M2" in (sort, term.sort)
        assert answer.status == "unsat" or refuses, (term, answer)


EXACT = {
    "fneg": lambda x: -x,
    "fabs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "roundeven": round,
    "round": lambda x: math.trunc(x + Fraction(1 if x > 0 else -1, 2)),
    "fadd": lambda x, y: x + y,
    "fmul": lambda x, y: x * y,
    "fdiv": lambda x, y: x / y,
    "fmod": lambda x, y: x - y * math.trunc(x / y),
    "fmax": max,
    "fmin": min,
    "fmaxnum": max,
    "fminnum": min,
    "fma": lambda x, y, z: x * y + z,
    "convert": lambda x: x,
    "from_integer": lambda n: n,
}


@seeded(30, 600)
def test_numpy_rounds_the_exact_result_once(random):
    """The only judge of `fmod`, and of the formats that SMT-LIB lacks."""
    for op, sort in itertools.product(EXACT, FORMATS):
        term, inputs = application(random, op, sort)
        args = [c.value if c.sort == INT else floats.value_of(c) for c in inputs.values()]
        if all(map(math.isfinite, args)) and (op not in ("fdiv", "fmod") or args[1]):
            exact, found = EXACT[op](*map(Fraction, args)), value_by_numpy(term, inputs)
            if exact:
                assert floats.canonical(found) is floats.number(exact, term.sort), (term, args)
            else:
                assert floats.value_of(found) == 0, (term, args)


def simplifications(sort):
    """Each raw node over a set of likely operands that the constructor changes, and its result."""
    x, y = unknown("x", sort), unknown("y", sort)
    values = (0.0, -0.0, 1.0, -1.0, math.inf, -math.inf, math.nan)
    operands = [x, y, raw("fneg", x), raw("fneg", y), raw("fabs", x)]
    operands += dict.fromkeys(floats.number(value, sort) for value in values)
    nodes = [
        raw(op, *args)
        for op in (*UNARY, *BINARY, "flt", "feq", "is_negative")
        for args in itertools.product(operands, repeat=ARITY[op])
        if not all(arg.is_constant for arg in args)
    ]
    nodes += [
        make("convert", last, (make("convert", middle, (x,)),))
        for middle, last in itertools.product(FORMATS, repeat=2)
        if middle != sort
    ]
    widened = [make("convert", "f32", (operand,)) for operand in (x, y)]
    nodes += [raw(op, *widened) for op in ("flt", "feq") if sort != "f32"]
    for op, bound in itertools.product(("fmax", "fmin"), operands[5:]):
        once = floats.apply(op, x, bound)
        sometimes = ite(floats.less(x, y), once, x)
        nodes += [raw(op, inner, bound) for inner in (once, sometimes) if not inner.is_constant]
    pairs = [(node, floats.node(node.op, node.sort, node.args)) for node in nodes]
    return [(node, simpler) for node, simpler in pairs if simpler is not node]


@pytest.mark.parametrize("sort", ["f16", "bf16", "f32", "f64"] if IS_SOAKING else ["f16"])
def test_z3_proves_each_simplification(sort):
    proved = 0
    for node, simpler in simplifications(sort):
        sorts = {node.sort, node.args[0].sort} - {BOOL}
        only_commutes = node.op == simpler.op and node.args[::-1] == simpler.args
        is_costly = node.op in ("fmul", "fdiv") and node.args[0].op == "fneg" == node.args[1].op
        # Two multipliers or adders are too slow to compare; the next test tries all their inputs.
        if all(FORMATS[s].is_ieee for s in sorts) and not (only_commutes or is_costly):
            answer = ask([raw_distinct(node, simpler)], Precision("bits", "exact"))
            assert answer.status == "unsat", f"{node} is not {simpler}"
            proved += 1
    assert proved > 50


@pytest.mark.parametrize("sort", [sort for sort in FORMATS if FORMATS[sort].width == 8])
def test_each_simplification_holds_for_every_input_of_eight_bits(sort):
    every = numbers.from_bits(np.arange(256), sort)
    inputs = {unknown("x", sort): every[:, None], unknown("y", sort): every}
    for node, simpler in simplifications(sort):
        with np.errstate(all="ignore"):
            same = kernels.same(by_numpy(node, inputs), by_numpy(simpler, inputs))
        assert same.all(), f"{node} is not {simpler}"


def test_a_clamp_absorbs_one_that_a_branch_decides_on():
    x, y, is_taken = [
        arrays.read(arrays.unknown(*key)) for key in (("x", "f32"), ("y", "f32"), ("c", BOOL))
    ]
    zero = floats.number(0.0, "f32")
    clamped = floats.apply("fmax", x, zero)
    assert floats.apply("fmax", ite(is_taken, clamped, x), zero) is clamped
    assert floats.apply("fmax", ite(is_taken, clamped, y), zero) is not clamped
