"""Well-typed programs, each drawn from its seed alone."""

import re
from collections.abc import Sequence
from random import Random

from attrs import frozen

from checker.fuzz.builder import Builder, Kind, Known, Step, listed, with_types
from checker.fuzz.steps import (
    calls,
    control,
    lanes,
    linalg,
    loops,
    memrefs,
    rows,
    scalars,
    tensors,
    views,
)
from ir.types import IntegerType, MemRefType, TensorType

FAMILIES = ("arith", "tensor", "memref")
_MOST_RESULTS = 4
_WIDE = (IntegerType(128), IntegerType(512))


@frozen
class Program:
    """A module with the function `@f`. Its `arguments` say which inputs it is meant for."""

    text: str
    arguments: tuple[Known, ...]


def program(seed: str, families: tuple[str, ...] = FAMILIES) -> str:
    """One function, `@f`. Uses only a few kinds of op, so that they meet each other often."""
    random = Random(seed)
    while True:
        kinds, steps = _palette(random, families)
        builder = Builder(random, random.sample(steps, random.randint(2, 5)), kinds)
        builder.take_steps(random.randint(2, 7))
        if builder.lines:
            return _finished(builder).text


def whole_program(seed: str) -> Program:
    """One with effects, and with nothing undefined or open on the inputs that it is meant for.

    An input is also unfit if it overflows a loop counter, breaks a flag or fails an assertion, or
    if its buffers overlap and the program has an unordered loop, a copy or a `to_tensor`.
    """
    random = Random(seed)
    while True:
        if random.random() < 0.2:
            kinds, steps = _palette(random, FAMILIES)
            builder = Builder(random, random.sample(steps, random.randint(2, 5)), kinds, True)
        else:
            builder = Builder(random, _effects(random), [MemRefType], True)
            builder.element = random.choice([builder.element] * 12 + list(_WIDE))
        builder.take_steps(random.randint(1, 4))
        if builder.lines:
            return _finished(builder)


def _effects(random: Random) -> list[Step]:
    groups: list[tuple[Sequence[Step], float]] = [
        (loops.STEPS, 0.6),
        (loops.STEPS, 0.2),
        (calls.STEPS, 0.6),
        (rows.STEPS, 0.6),
        (rows.ACCESSES, 0.5),
        (scalars.STEPS, 0.4),
        (lanes.STEPS, 0.2),
        (lanes.STEPS, 0.1),
        (linalg.STEPS, 0.1),
    ]
    steps = [random.choice(group) for group, share in groups if random.random() < share]
    return steps or [scalars.binary]


def _palette(random: Random, families: tuple[str, ...]) -> tuple[list[Kind], list[Step]]:
    family = random.choices(families, [1 if name == "arith" else 4 for name in families])[0]
    if family == "arith":
        return [], [*scalars.STEPS, *scalars.STEPS, *control.STEPS]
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


def _finished(builder: Builder) -> Program:
    body = "\n".join(builder.lines)
    names = re.findall(r"%\w+", body)
    unused = [value for value in builder.visible if names.count(value.name) == 1]
    results = unused[-_MOST_RESULTS:] or builder.visible[-1:]
    if builder.visible and builder.chance(0.25):
        results.append(builder.one_of(builder.visible))
    arguments = [argument for argument in builder.arguments if argument.name in names]
    inputs = listed([f"{argument}: {argument.spelt}" for argument in arguments])
    header = f"func.func @f({inputs}) -> ({listed([result.spelt for result in results])}) {{"
    symbols = builder.symbols.values()
    parts = [*symbols, header, body, f"  return {with_types(results)}", "}\n"]
    return Program("\n".join(parts), tuple(arguments))
