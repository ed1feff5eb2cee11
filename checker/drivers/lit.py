"""Deciding what to run for a lit test: which stages, on which input, and why not the others."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import dropwhile
from pathlib import Path

from attrs import evolve, frozen

from mlir_prove.checker.drivers.passes import Invocation, flags_in
from mlir_prove.checker.drivers.run_lines import Command, RunLine
from mlir_prove.checker.drivers.tool import Tool

_SUBSTITUTION = re.compile(r"%\{[^}]*\}|%[A-Za-z_]\w*")
_ASSIGNMENT = re.compile(r"env$|\w+=")


@frozen
class Recipe:
    """How some IR comes about: `stages` are applied to `file` in turn."""

    file: str
    stages: tuple[Invocation, ...] = ()
    # So many of the stages belong to earlier pipelines, which check them.
    checked: int = 0


@frozen
class Account:
    """What becomes of one RUN line. `skipped` says why some or all of it is not run."""

    line: int
    recipes: tuple[Recipe, ...]
    skipped: str | None


class _Skip(Exception):
    pass


def accounts(lines: Sequence[RunLine], tools: Mapping[str, Tool], scratch: Path) -> list[Account]:
    """`tools` maps patterns of command names to what runs in their place."""
    planner = _Planner(tools, scratch)
    return [planner.account(line) for line in lines]


class _Planner:
    def __init__(self, tools: Mapping[str, Tool], scratch: Path) -> None:
        self._tools, self._scratch = tools, scratch
        # Files that earlier commands write, and their contents where we can reproduce them.
        self._written: dict[str, Recipe | None] = {}

    def account(self, line: RunLine) -> Account:
        outcomes = [outcome for pipeline in line.pipelines for outcome in self._follow(pipeline)]
        recipes = tuple(outcome for outcome in outcomes if isinstance(outcome, Recipe))
        reasons = [outcome for outcome in outcomes if isinstance(outcome, str)]
        if not outcomes:
            first = _program(line.pipelines[0][0]) if line.pipelines else ()
            reasons = [line.flaw or f"it runs no named tool (it starts '{' '.join(first[:1])}')"]
        return Account(line.line, recipes, reasons[0] if reasons else None)

    def _follow(self, pipeline: Sequence[Command]) -> Iterator[Recipe | str]:
        """Each unbroken run of stages of the named tools, or the reason to skip a stage."""
        piped: Recipe | None = None
        pending: Recipe | None = None
        for command in pipeline:
            try:
                made, output = self._stage(command, piped)
            except _Skip as skip:
                made, output = None, command.writes
                yield str(skip)
            continues = (
                made
                and pending
                and made.stages[:-1] == pending.stages
                and made.file == pending.file
            )
            if pending and not continues:
                yield pending
            pending = made if made and len(made.stages) > made.checked else None
            if output:
                self._written[output] = made and evolve(made, checked=len(made.stages))
            piped = None if output else made
        if pending:
            yield pending

    def _stage(self, command: Command, piped: Recipe | None) -> tuple[Recipe | None, str | None]:
        """What the command prints, if we can reproduce it, and the file that it goes to."""
        name, *words = _program(command) or ("",)
        if name == "not" and any(map(self._tool_named, words[:2])):
            raise _Skip("the tool is expected to fail")
        if name == "cat" and len(words) == 1 and os.path.isfile(words[0]):
            return Recipe(words[0]), command.writes
        if not (tool := self._tool_named(name)):
            return None, command.writes
        if unknown := _SUBSTITUTION.search(" ".join(words)):
            raise _Skip(f"it needs --substitute '{unknown[0]}=VALUE'")
        flags = flags_in(words, tool)
        invocation = Invocation(tool, tuple(flag for flag in flags if flag.name))
        if any(map(invocation.flag, ("help", "help-hidden", "version", "show-dialects"))):
            raise _Skip("the tool reads no IR")
        inputs = [flag.words[0] for flag in flags if not flag.name and flag.value != "-"]
        if len(inputs) > 1:
            raise _Skip("the tool is given more than one input")
        file = inputs[0] if inputs else command.reads
        source = piped if file is None else self._contents(file)
        if source is None:
            raise _Skip("the tool's input comes from a command that is not run")
        output = invocation.flag("o")
        target = output.value if output and output.value != "-" else command.writes
        return evolve(source, stages=(*source.stages, invocation)), target

    def _contents(self, file: str) -> Recipe | None:
        is_temporary = Path(file).is_relative_to(self._scratch)
        return self._written.get(file, None if is_temporary else Recipe(file))

    def _tool_named(self, word: str) -> Tool | None:
        names = word, os.path.basename(word)
        for pattern, tool in self._tools.items():
            if any(fnmatchcase(name, pattern) for name in names):
                return tool
        return None


def _program(command: Command) -> tuple[str, ...]:
    """The words from the program's name on, past any settings of the environment."""
    return tuple(dropwhile(_ASSIGNMENT.match, command.words))
