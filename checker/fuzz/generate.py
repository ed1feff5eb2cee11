"""Well-typed programs, each drawn from its seed alone."""

import re
from random import Random

from checker.fuzz.builder import Builder, Kind, Step, listed, with_types
from checker.fuzz.steps import control, linalg, memrefs, scalars, tensors, views
from ir.types import MemRefType, TensorType

FAMILIES = ("arith", "tensor", "memref")
_MOST_RESULTS = 4


def program(seed: str, families: tuple[str, ...] = FAMILIES) -> str:
    """One function, `@f`. Uses only a few kinds of op, so that they meet each other often."""
    random = Random(seed)
    while True:
        kinds, steps = _palette(random, families)
        builder = Builder(random, random.sample(steps, random.randint(2, 5)), kinds)
        builder.take_steps(random.randint(2, 7))
        if builder.lines:
            return _function(builder)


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


def _function(builder: Builder) -> str:
    body = "\n".join(builder.lines)
    names = re.findall(r"%\w+", body)
    unused = [value for value in builder.visible if names.count(value.name) == 1]
    results = unused[-_MOST_RESULTS:] or builder.visible[-1:]
    if builder.visible and builder.chance(0.25):
        results.append(builder.one_of(builder.visible))
    arguments = [f"{a}: {a.spelt}" for a in builder.arguments if a.name in names]
    signature = f"({listed(arguments)}) -> ({listed([result.spelt for result in results])})"
    return f"func.func @f{signature} {{\n{body}\n  return {with_types(results)}\n}}\n"
