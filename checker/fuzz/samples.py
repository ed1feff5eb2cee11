"""Existing tests, as material for mutation."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from attrs import frozen

from mlir_prove.checker.drivers.passes import Invocation, flags_in
from mlir_prove.checker.drivers.run_lines import run_lines, with_additions
from mlir_prove.checker.drivers.tool import Tool, ToolFailure
from mlir_prove.checker.fuzz import edits
from mlir_prove.checker.modules import Text
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.syntax import parse

_SPLIT = re.compile(r"^\s*// -----\s*$", re.MULTILINE)
_FUNCTION = re.compile(r"^[^/\n]*\bfunc\.func\b", re.MULTILINE)
_OPT_TOOL = re.compile(r".*opt(-\d+)?")


@frozen
class Sample:
    """A part of a test file. `runs` are the arguments that its RUN lines give an opt tool."""

    text: str
    runs: tuple[tuple[str, ...], ...]

    @property
    def weight(self) -> int:
        return len(_FUNCTION.findall(self.text))

    def program(self, tool: Tool, random: Random) -> str | None:
        """One of its functions with the symbols that this needs, if it can be read."""
        try:
            module = parse(self.text)
        except InputError:
            return None
        if not (functions := edits.functions_in(module)):
            return None
        kept = [random.choice(functions)]
        for symbol in kept:
            needed = edits.mentioned_in(symbol)
            kept += [op for op in module.children if edits.name_of(op) in needed and op not in kept]
        text = edits.printed([op for op in module.children if op in kept])
        # It stays as it is if it needs the flags of its RUN line, as an unregistered op does.
        with contextlib.suppress(ToolFailure):
            text = tool.run([], text) if edits.has_generic_form(text) else text
        valid = edits.valid_module(text)
        return text if valid and edits.functions_in(valid) else None

    def flags(self, tool: Tool, random: Random) -> tuple[str, ...]:
        """Those of one RUN line, less the input and whatever only changes the printing."""
        flags = tuple(flag for flag in flags_in(random.choice(self.runs), tool) if flag.name)
        steps = Invocation(tool, flags).steps(self.text)
        return steps[-1].flags if steps else ()


def read_samples(paths: Sequence[Path], *, needs_runs: bool) -> tuple[Sample, ...]:
    """Raises `UsageError` if a path has nothing to mutate."""
    samples: list[Sample] = []
    for path in paths:
        if not path.exists():
            raise UsageError(f"cannot mutate {path}: there is no such file or folder")
        files = sorted(filter(Path.is_file, path.rglob("*.mlir"))) if path.is_dir() else [path]
        found = [sample for file in files for sample in _samples_in(file) if sample.weight]
        if not found:
            raise UsageError(f"cannot mutate {path}: it holds no .mlir file with a function")
        if needs_runs and not (found := [sample for sample in found if sample.runs]):
            raise UsageError(
                f"no test in {path} has a RUN line that gives it to an opt tool; "
                "name the passes after '--', or use --draw"
            )
        samples += found
    return tuple(samples)


def _samples_in(file: Path) -> list[Sample]:
    try:
        test = Text.read(file)
    except InputError as error:
        raise UsageError(f"cannot mutate {file}: {error.message}") from None
    runs = tuple(_runs(test)) if "RUN:" in test.text else ()
    return [Sample(part, runs) for part in _SPLIT.split(test.text)]


def _runs(test: Text) -> Iterator[tuple[str, ...]]:
    try:
        lines = run_lines(test, with_additions(None, (), ()), Path(os.devnull))
    except ValueError:
        return
    for first, *_ in (pipeline for line in lines for pipeline in line.pipelines):
        if first.words and _OPT_TOOL.fullmatch(first.words[0]) and not first.unknown:
            yield first.words[1:]
