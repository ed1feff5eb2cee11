"""What a campaign tries: a program and passes for each number, from the seed alone."""

import re
from collections.abc import Sequence
from functools import cached_property
from random import Random

from attrs import frozen

from mlir_prove.checker.drivers.tool import Tool
from mlir_prove.checker.fuzz.generate import program
from mlir_prove.checker.fuzz.mutate import mutant
from mlir_prove.checker.fuzz.pipelines import Pass, Pipeline, drawn_pipeline, flags_of, passes_of
from mlir_prove.checker.fuzz.samples import Sample
from mlir_prove.checker.fuzz.suited import ROUTES
from mlir_prove.checker.usage import UsageError

# Starting the tool takes longer than most checks, so this many programs share their passes.
BATCH = 10

# What shows that a family's passes suit a test.
_SIGNS = {
    "arith": r"arith\.|index\.",
    "tensor": r"tensor<",
    "memref": r"memref<",
    "loops": r"scf\.|cf\.",
    "affine": r"affine\.",
    "vector": r"vector<",
    "tosa": r"tosa\.",
    "llvm": r"arith\.|index\.|math\.|memref\.|vector\.",
}
_ATTEMPTS = 20


@frozen
class Passes:
    """`flags` run them. A drawn `pipeline` may be shortened, and a user's flags may not."""

    flags: tuple[str, ...]
    pipeline: Pipeline = ()

    @staticmethod
    def drawn(pipeline: Pipeline, tool: Tool) -> "Passes":
        return Passes(flags_of(pipeline, tool), pipeline)


@frozen(eq=False)
class Plan:
    """With `samples` it mutates those. If it `draws`, the `flags` are the passes to draw from."""

    tool: Tool
    seed: int
    families: tuple[str, ...]
    flags: tuple[str, ...] = ()
    draws: bool = False
    samples: tuple[Sample, ...] = ()

    def batch(self, numbers: Sequence[int]) -> tuple[list[str], Passes] | None:
        """The numbers are of one batch. It is `None` if no test could be read."""
        random = Random(f"{self.seed}/batch {numbers[0] // BATCH}")
        seeds = [f"{self.seed}/{number}" for number in numbers]
        if self.samples:
            return self._mutants(seeds, random)
        if not self.draws:
            return [program(seed, self.families) for seed in seeds], Passes(self.flags)
        family = random.choice(list(self.routes))
        return [program(seed, (family,)) for seed in seeds], self._drawn([family], random)

    @cached_property
    def routes(self) -> dict[str, list[Pipeline]]:
        """For each family, those that the tool can run. Raises `UsageError` or `ToolFailure`."""
        known = passes_of(self.tool)
        named: list[Pipeline] = [(Pass.of(flag),) for flag in self.flags]
        if unknown := [each.name for (each,) in named if each.name not in known]:
            raise UsageError(f"cannot draw '{unknown[0]}': {self.tool.name} lists no such pass")
        routes = {}
        for family in self.families:
            tabled = [tuple(map(Pass, route.split(","))) for route in ROUTES[family].split()]
            if usable := named or [r for r in tabled if all(each.name in known for each in r)]:
                routes[family] = usable
        if not routes:
            raise UsageError(
                f"{self.tool.name} lists none of the passes that suit these families; "
                "name some to draw from after '--'"
            )
        return routes

    def _drawn(self, families: Sequence[str], random: Random) -> Passes:
        routes = self.routes[random.choice(families)]
        return Passes.drawn(drawn_pipeline(routes, self.tool, random), self.tool)

    @cached_property
    def _weights(self) -> list[int]:
        return [sample.weight for sample in self.samples]

    def _mutants(self, seeds: Sequence[str], random: Random) -> tuple[list[str], Passes] | None:
        for sample in random.choices(self.samples, self._weights, k=_ATTEMPTS):
            text = sample.program(self.tool, random)
            if text and (passes := self._passes_for(sample, text, random)).flags:
                return [mutant(text, Random(seed)) for seed in seeds], passes
        return None

    def _passes_for(self, sample: Sample, text: str, random: Random) -> Passes:
        if not self.draws:
            return Passes(self.flags or sample.flags(self.tool, random))
        suited = [family for family in self.routes if re.search(_SIGNS[family], text)]
        return self._drawn(suited or list(self.routes), random)
