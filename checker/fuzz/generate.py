"""Well-typed programs, each drawn from its seed alone."""

import re
from collections.abc import Sequence
from random import Random

from attrs import frozen

from mlir_prove.checker.fuzz.builder import (
    FLOATS,
    INTEGERS,
    Builder,
    Kind,
    Known,
    Step,
    listed,
    with_types,
)
from mlir_prove.checker.fuzz.makers import MAKERS
from mlir_prove.checker.fuzz.steps import (
    affine,
    calls,
    complexes,
    control,
    functions,
    lanes,
    linalg,
    llvm_lanes,  # noqa: F401
    llvm_memory,  # noqa: F401
    llvm_numbers,
    loops,
    memrefs,
    named_linalg,
    regions,
    rows,
    scalars,
    tensors,
    tosa,
    vector_memory,
    vectors,
    views,
)
from mlir_prove.checker.fuzz.themes import THEMES, themed
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.types import INDEX, FloatType, IntegerType, MemRefType, TensorType, VectorType

FAMILIES = ("arith", "tensor", "memref")
# Fewer passes take the others, so they are generated only on request.
ALL_FAMILIES = (*FAMILIES, "tosa", *THEMES)
_MOST_RESULTS = 4
_WIDE = (IntegerType(128), IntegerType(512))
_ELEMENTS = (*INTEGERS, *FLOATS, *FLOATS[1:], INDEX, IntegerType(7), _WIDE[0], FloatType("bf16"))
# LLVM cannot generate code for these.
_ONE_WIDE_LANE = re.compile(r"vector<((\d+x)*1x)?i128>")
# Steps that give the next one something other than an argument to work on.
_FEEDERS: dict[str, Sequence[Step]] = {
    "tensor": (views.take_slice, views.overwrite_slice, views.expand, tensors.pad),
    "memref": (views.take_slice, views.expand, views.collapse, memrefs.transpose),
    "vector": (vectors.transpose, vectors.shape_cast),
}


@frozen
class Program:
    """A module with the function `@f`. Its `arguments` say which inputs it is meant for."""

    text: str
    arguments: tuple[Known, ...]


def program(seed: str, families: tuple[str, ...] = FAMILIES) -> str:
    """One function, `@f`. Uses only a few kinds of op, so that they meet each other often."""
    random = Random(seed)
    family = _family(random, families)
    if family in THEMES:
        builder = themed(family, random)
        return _finished(builder, _unused(builder)).text
    kinds, steps = _palette(random, family, families)
    if not kinds and _has_complex_numbers(seed):
        steps += complexes.STEPS * len(steps)
    return program_of(random, steps, kinds)


def _has_complex_numbers(seed: str) -> bool:
    """Drawn apart, so that the other seeds keep their programs."""
    return Random(f"{seed} complex").random() < 0.05


def program_of(random: Random, steps: Sequence[Step], kinds: Sequence[Kind]) -> str:
    """One function, made with a few of `steps`."""
    while True:
        builder = Builder(random, random.sample(steps, random.randint(2, 5)), kinds)
        builder.take_steps(random.randint(2, 7))
        if builder.lines:
            return _finished(builder, _unused(builder)).text


def program_with(op: str, random: Random, further: int = 0) -> Program:
    """A small one around `op` and `further` steps of its dialect, which may be undefined.

    It returns every value.
    """
    dialect, step = op.partition(".")[0], MAKERS[op]
    named = {"tensor": TensorType, "memref": MemRefType}
    while True:
        builder = Builder(random, [step], [named.get(dialect) or random.choice([*named.values()])])
        builder.wanted, builder.element = op, random.choice(_ELEMENTS)
        if dialect in _FEEDERS:
            builder.take_steps(random.randint(0, 2), _FEEDERS[dialect])
        elif step.__module__ in (scalars.__name__, functions.__name__):
            _offer_operand(builder)
        builder.take_steps(1)
        builder.take_steps(further, [MAKERS[n] for n in MAKERS if n.startswith(f"{dialect}.")])
        found = _finished(builder, builder.visible)
        if _ONE_WIDE_LANE.search(found.text) or not builder.lines:
            continue
        if any(inner.name == op for inner in parse(found.text).walk()):
            return found


def _offer_operand(builder: Builder) -> None:
    element = builder.one_of([builder.element, builder.one_of(_ELEMENTS)])
    lanes, sizes = (builder.between(1, 6),), builder.small_extents(builder.between(0, 2), least=0)
    options = [
        *[(element, ())] * 2,
        (VectorType(lanes, element), lanes),
        (TensorType(builder.blurred(sizes), element), sizes),
    ]
    builder.argument(*builder.one_of(options))


def whole_program(seed: str, has_llvm: bool = False) -> Program:
    """One with effects, and with nothing undefined or open on the inputs that it is meant for.

    An input is also unfit if it overflows a loop counter, breaks a flag or fails an assertion, or
    if its buffers overlap and the program has an unordered loop, a copy or a `to_tensor`.
    """
    random = Random(seed)
    while True:
        if random.random() < 0.1:
            steps: list[Step] = [*vectors.STEPS, *regions.STEPS, *affine.STEPS]
            steps += vector_memory.STEPS
            steps.append(named_linalg.product_or_window)
            builder = Builder(random, random.sample(steps, 2), [TensorType, MemRefType], True)
        elif random.random() < 0.2:
            kinds, steps = _palette(random, _family(random, FAMILIES), FAMILIES)
            builder = Builder(random, random.sample(steps, random.randint(2, 5)), kinds, True)
        else:
            steps = _effects(random)
            steps += [llvm_numbers.on_scalars] * (has_llvm and random.random() < 0.4)
            builder = Builder(random, steps, [MemRefType], True)
            builder.element = random.choice([builder.element] * 12 + list(_WIDE))
            if random.random() < 0.4:
                builder.take_steps(random.randint(0, 1))
                builder.take_steps(1, loops.IN_ORDER)
        builder.take_steps(random.randint(0, 1) if builder.lines else random.randint(1, 4))
        builder.take_steps(_has_complex_numbers(seed), complexes.STEPS)
        if builder.lines:
            return _finished(builder, _unused(builder))


def _effects(random: Random) -> list[Step]:
    groups: list[tuple[Sequence[Step], float]] = [
        (loops.STEPS, 0.5),
        (calls.STEPS, 0.6),
        (rows.STEPS, 0.6),
        (rows.ACCESSES, 0.5),
        (scalars.STEPS, 0.3),
        ([scalars.binary, scalars.compare, scalars.divide], 0.3),
        (lanes.STEPS, 0.2),
        (lanes.STEPS, 0.1),
        (linalg.STEPS, 0.1),
    ]
    steps = [random.choice(group) for group, share in groups if random.random() < share]
    return steps or [scalars.binary]


def _family(random: Random, families: tuple[str, ...]) -> str:
    return random.choices(families, [1 if name == "arith" else 4 for name in families])[0]


def _palette(
    random: Random, family: str, families: tuple[str, ...]
) -> tuple[list[Kind], list[Step]]:
    if family == "arith":
        return [], [*scalars.STEPS, *scalars.STEPS, *control.STEPS]
    if family == "tosa":
        return [TensorType], list(tosa.STEPS)
    kinds: list[Kind] = [TensorType if family == "tensor" else MemRefType]
    if {"tensor", "memref"} <= set(families) and random.random() < 0.1:
        kinds = [TensorType, MemRefType]
    steps: list[Step] = [*views.STEPS]
    if TensorType in kinds:
        steps += [*views.TENSOR_STEPS, *views.TENSOR_STEPS, *tensors.STEPS]
    if MemRefType in kinds:
        steps += memrefs.STEPS
    for group, share in ((linalg.STEPS, 0.5), (control.STEPS * 2, 0.35), (scalars.STEPS, 0.2)):
        steps += group if random.random() < share else ()
    return kinds, steps


def _unused(builder: Builder) -> list[Known]:
    names = re.findall(r"%\w+", "\n".join(builder.lines))
    unused = [value for value in builder.visible if names.count(value.name) == 1]
    results = unused[-_MOST_RESULTS:] or builder.visible[-1:]
    if builder.visible and builder.chance(0.25):
        results.append(builder.one_of(builder.visible))
    return results


def _finished(builder: Builder, results: Sequence[Known]) -> Program:
    body = "\n".join(builder.lines)
    names = re.findall(r"%\w+", body)
    arguments = [argument for argument in builder.arguments if argument.name in names]
    inputs = listed([f"{argument}: {argument.spelt}" for argument in arguments])
    header = f"func.func @f({inputs}) -> ({listed([result.spelt for result in results])}) {{"
    symbols = builder.symbols.values()
    parts = [*symbols, header, body, f"  return {with_types(results)}", "}\n"]
    return Program("\n".join(parts), tuple(arguments))
