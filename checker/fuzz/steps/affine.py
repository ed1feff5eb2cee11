"""The affine dialect, with symbols and negative numbers."""

from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import Builder, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.buffers import FLOAT_KINDS
from mlir_prove.ir.types import F32, I32, INDEX, IntegerType, MemRefType


def affine_map(dims: int, results: Sequence[int | str], symbols: int = 0) -> str:
    """A number among the results stands for that dimension."""
    inputs = (
        f"({listed([f'd{n}' for n in range(dims)])})[{listed([f's{n}' for n in range(symbols)])}]"
    )
    outputs = listed([f"d{result}" if isinstance(result, int) else result for result in results])
    return f"affine_map<{inputs} -> ({outputs})>"


def _expression(b: Builder, depth: int = 2) -> str:
    """Over `d0`, `d1` and the positive `s0`."""
    if not depth:
        return b.one_of(["d0", "d1", "s0", str(b.between(-5, 5))])
    if b.chance(0.5):
        return f"({_expression(b, depth - 1)} {b.one_of('+-')} {_expression(b, depth - 1)})"
    operator = b.one_of(["*", "floordiv", "ceildiv", "mod"])
    return f"({_expression(b, depth - 1)} {operator} {b.one_of(['s0', b.between(1, 5)])})"


def _symbol(b: Builder, least: int, most: int) -> Known:
    return b.argument(INDEX, number=b.between(least, most))


def _operands(b: Builder) -> str:
    return f"({_symbol(b, -9, 9)}, {_symbol(b, -9, 9)})[{_symbol(b, 1, 4)}]"


@makes("affine.", "apply min max")
def value(b: Builder) -> None:
    name = b.op("affine.", "apply min max")
    results = [_expression(b) for _ in range(1 if name == "apply" else 3)]
    b.define(f"affine.{name} {affine_map(2, results, 1)}{_operands(b)}", INDEX)


@makes("affine.", "if yield")
def branch(b: Builder) -> None:
    tests = [f"{_expression(b)} {b.one_of(['>=', '>=', '=='])} 0" for _ in range(b.between(1, 2))]
    arms = " else ".join(f"{{ affine.yield {b.constant(n, I32).typed} }}" for n in (1, 2))
    b.define(
        f"affine.if affine_set<(d0, d1)[s0] : ({listed(tests)})>{_operands(b)} -> $ {arms}", I32
    )


@makes("affine.", "delinearize_index")
def delinearize(b: Builder) -> None:
    basis = b.small_extents(b.between(1, 3))
    types = [INDEX] * (len(basis) + b.between(0, 1))
    text = f"affine.delinearize_index {_symbol(b, -20, 60)} into ({listed(b.mixed(basis))})"
    b.define_all(f"{text} : {listed(['index'] * len(types))}", types)


@makes("affine.", "linearize_index")
def linearize(b: Builder) -> None:
    basis = b.small_extents(b.between(1, 3))
    digits = listed([_symbol(b, -1, 3) for _ in range(len(basis) + b.between(0, 1))])
    promise = b.one_of(["", "disjoint"])
    b.define(
        f"affine.linearize_index {promise} [{digits}] by ({listed(b.mixed(basis))}) : $", INDEX
    )


@makes("affine.", "for load store")
def loop(b: Builder) -> None:
    cells, start = b.sized(MemRefType, F32, [7]), b.argument(F32)
    lower, upper = (affine_map(2, [_expression(b, 1), last], 1) for last in ("-3", "9"))
    bounds = f"max {lower}{_operands(b)} to min {upper}{_operands(b)} step {b.between(1, 3)}"
    counter, state = b.name(), b.name()
    with b.region() as body:
        element = b.define(f"affine.load {cells}[{counter} mod 7] : {cells.spelt}", F32)
        total = b.define(f"arith.addf {state}, {element.typed}", F32)
        place = f"({counter} * 2 + {b.between(0, 6)}) mod 7"
        b.update(f"affine.store {total}, {cells}[{place}] : {cells.spelt}", cells)
        b.say(f"affine.yield {total.typed}")
    text = f"affine.for {counter} = {bounds} iter_args({state} = {start}) -> $ {b.braced(body)}"
    b.define(text, F32)


@makes("affine.", "parallel")
def parallel(b: Builder) -> None:
    # MLIR's verifier refuses the other kinds.
    for kind in b.shuffled([*FLOAT_KINDS[:4], "addi", "muli", "andi", "ori"])[:4]:
        element = F32 if kind in FLOAT_KINDS else IntegerType(8)
        source, counter = b.sized(MemRefType, element, b.small_extents(1, least=0)), b.name()
        upper = b.argument(INDEX, number=source.sizes[0])
        with b.region() as body:
            term = b.define(f"affine.load {source}[{counter}] : {source.spelt}", element)
            b.say(f"affine.yield {term.typed}")
        bounds = f"({b.between(0, 1)}) to (symbol({upper})) step ({b.between(1, 2)})"
        text = f'affine.parallel ({counter}) = {bounds} reduce ("{kind}") -> $ {b.braced(body)}'
        b.define(text, element)


STEPS = (value, branch, linearize, loop)
