"""Drawing pipelines and the options of their passes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random

from attrs import evolve, frozen

from mlir_prove.checker.drivers.passes import pipeline_prefixes
from mlir_prove.checker.drivers.tool import Tool, ToolFailure
from mlir_prove.checker.fuzz.suited import NEVER_DRAWN, VALUES

_ENTRY = re.compile(r"( +)(--|=)([\w.-]+)(=<[\w-]+>)?")
_PASS_INDENT, _OPTION_INDENT = 6, 8
_PROBE = "func.func @f() { return }"

# For each option, the values that may be drawn.
Choices = Mapping[str, list[str]]


@frozen
class Pass:
    """Its options are spelt as in `tile-size=4`."""

    name: str
    given: tuple[str, ...] = ()
    drawn: tuple[str, ...] = ()

    @staticmethod
    def of(flag: str) -> "Pass":
        name, _, options = flag.lstrip("-").partition("=")
        return Pass(name, tuple(options.split()))

    def __str__(self) -> str:
        options = " ".join([*self.given, *self.drawn])
        return f"{self.name}{{{options}}}" if options else self.name


Pipeline = tuple[Pass, ...]


@cache
def passes_of(tool: Tool) -> dict[str, Choices]:
    """Each pass that the tool lists, with its switches and enumerations. Raises `ToolFailure`."""
    passes: dict[str, Choices] = {}
    options: dict[str, list[str]] = {}
    values: list[str] = []
    for line in tool.run(["--help"]).splitlines():
        if not (entry := _ENTRY.match(line)):
            continue
        indent, mark, name, type_ = entry.groups()
        if mark == "=":
            values.append(name)
        elif len(indent) == _OPTION_INDENT:
            options[name] = values = [] if type_ else ["false", "true"]
        else:
            options, values = {}, []
            if len(indent) == _PASS_INDENT:
                passes[name] = options
    return passes


def with_options(base: Pass, tool: Tool, random: Random) -> Pass:
    """An option that the table has values for is always set, and any other now and then."""
    given = {option.partition("=")[0] for option in base.given}
    tabled = dict(option.split("=") for option in VALUES.get(base.name, "").split())
    drawn = []
    for name, values in passes_of(tool)[base.name].items():
        if name in given:
            continue
        if name in tabled:
            if value := random.choice(tabled[name].split("|")):
                drawn.append(f"{name}={value}")
        elif values and not NEVER_DRAWN.search(name) and random.random() < 0.4:
            drawn.append(f"{name}={random.choice(values)}")
    return evolve(base, drawn=tuple(drawn))


def drawn_pipeline(routes: Sequence[Pipeline], tool: Tool, random: Random) -> Pipeline:
    """One route or a few, each of which is a pass with those that prepare for it."""
    chosen = random.choices(routes, k=random.choice([1, 1, 1, 2, 2, 3]) if routes[1:] else 1)
    return tuple(with_options(base, tool, random) for route in chosen for base in route)


def flags_of(pipeline: Pipeline, tool: Tool) -> tuple[str, ...]:
    parts = [f"func.func({p})" if _needs_function(p.name, tool) else str(p) for p in pipeline]
    return (f"--pass-pipeline=builtin.module({','.join(parts)})",)


@cache
def _needs_function(name: str, tool: Tool) -> bool:
    try:
        tool.run([f"--pass-pipeline=builtin.module({name})"], _PROBE)
    except ToolFailure as failure:
        return (
            re.search(r"restricted to|unable to schedule|trying to schedule", str(failure))
            is not None
        )
    return False


def shorter(pipeline: Pipeline) -> Iterator[Pipeline]:
    """With one pass alone, with one left out, or with one option left out."""
    places = range(len(pipeline))
    if len(pipeline) > 1:
        yield from ((each,) for each in pipeline)
    if len(pipeline) > 2:
        yield from (pipeline[:n] + pipeline[n + 1 :] for n in places)
    for n, each in enumerate(pipeline):
        needed = VALUES.get(each.name, "")
        for option in each.drawn:
            # Without a value from the table, the pass may do what the table is there to avoid.
            if f"{option.partition('=')[0]}=" not in needed:
                fewer = tuple(other for other in each.drawn if other != option)
                yield (*pipeline[:n], evolve(each, drawn=fewer), *pipeline[n + 1 :])


def names_in(flags: Sequence[str]) -> frozenset[str]:
    """The passes on a command line, however it spells them."""
    names = set()
    for name, _, value in (flag.lstrip("-").partition("=") for flag in flags if flag[:1] == "-"):
        is_pipeline = name == "pass-pipeline"
        names |= {found for found, _ in pipeline_prefixes(value)} if is_pipeline else {name}
    return frozenset(names)
