"""Deciding what to run for a lit test: which stages, on which input, and why not the others."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve, frozen

from mlir_prove.checker.drivers.named_tools import NamedTools
from mlir_prove.checker.drivers.passes import Invocation, flags_in
from mlir_prove.checker.drivers.run_lines import RunLine
from mlir_prove.checker.drivers.shell import Command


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


def accounts(lines: Sequence[RunLine], tools: NamedTools, scratch: Path) -> list[Account]:
    planner = _Planner(tools, scratch)
    return [planner.account(line) for line in lines]


class _Planner:
    def __init__(self, tools: NamedTools, scratch: Path) -> None:
        self._tools, self._scratch = tools, scratch
        # Files that earlier commands write, and their contents where we can reproduce them.
        self._written: dict[str, Recipe | None] = {}

    def account(self, line: RunLine) -> Account:
        outcomes = [outcome for pipeline in line.pipelines for outcome in self._follow(pipeline)]
        recipes = tuple(outcome for outcome in outcomes if isinstance(outcome, Recipe))
        reasons = [outcome for outcome in outcomes if isinstance(outcome, str)]
        if not outcomes:
            first = line.pipelines[0][0].words if line.pipelines else ()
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
                self._written[command.path(output)] = made and evolve(
                    made, checked=len(made.stages)
                )
            piped = None if output else made
        if pending:
            yield pending

    def _stage(self, command: Command, piped: Recipe | None) -> tuple[Recipe | None, str | None]:
        """What the command prints, if we can reproduce it, and the file that it goes to."""
        name, *words = command.words or ("",)
        if name == "not" and any(map(self._tools.called_by, (words, words[1:]))):
            raise _Skip("the tool is expected to fail")
        if name == "cat" and len(words) == 1 and os.path.isfile(command.path(words[0])):
            return Recipe(command.path(words[0])), command.writes
        if not (call := self._tools.called_by(command.words)):
            return None, command.writes
        if command.unknown:
            raise _Skip(f"it needs --substitute '{command.unknown}=VALUE'")
        tool = evolve(call[0], folder=command.folder)
        flags = flags_in(call[1], tool)
        invocation = Invocation(tool, tuple(flag for flag in flags if flag.name))
        if any(map(invocation.flag, ("help", "help-hidden", "version", "show-dialects"))):
            raise _Skip("the tool reads no IR")
        inputs = [flag.words[0] for flag in flags if not flag.name and flag.value != "-"]
        if len(inputs) > 1:
            raise _Skip("the tool is given more than one input")
        file = inputs[0] if inputs else command.reads
        source = piped if file is None else self._contents(command.path(file))
        if source is None:
            raise _Skip("the tool's input comes from a command that is not run")
        output = invocation.flag("o")
        target = output.value if output and output.value != "-" else command.writes
        return evolve(source, stages=(*source.stages, invocation)), target

    def _contents(self, file: str) -> Recipe | None:
        is_temporary = Path(file).is_relative_to(self._scratch)
        return self._written.get(file, None if is_temporary else Recipe(file))
