"""Comparing the IR on the two sides of a pass, or of several."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from attrs import evolve, frozen

from mlir_prove.checker.batch.checks import Comparison
from mlir_prove.checker.modules import NothingToCheck, Task, Text, obstacle, unsupported_in
from mlir_prove.checker.results import Problem, Result, Verdict
from mlir_prove.checker.symbols import File
from mlir_prove.ir.errors import InputError, ParseError
from mlir_prove.ir.operation import UNREAD, Operation

PARSE = "<parse>"
PIPELINE = "<pipeline>"
SPAN = "<span>"

_FUNCTION = re.compile(
    r'^(?:(?!//).)*?(?:\bfunc\b[\w ]*@(?:"([^"\n]*)"|([\w$.-]+))|\bsym_name = "([^"\n]*)")'
)


@frozen
class PassComparison(Comparison):
    """Results point at `origin`, the text that the user wrote, and get `steps` and `required`.

    It covers the functions in `only`, or else all but those with a symbol in `without`.
    """

    origin: Text
    pass_name: str
    steps: tuple[int, int]
    required: Verdict | None = None
    only: frozenset[str] | None = None
    without: frozenset[str] = frozenset()

    def labels(self) -> list[Result]:
        labels, tasks = super().labels(), self.tasks()
        if self.pass_name == PARSE:
            # The tool's print stands in for what we cannot read, and the passes report on that.
            return [label for label in labels if not unsupported_in(tasks[label.function])]
        idle = _idle_declarations(list(tasks.values()))
        return [label for label in labels if label.function not in idle]

    def covers(self, function: str) -> bool:
        if self.only is not None:
            return function in self.only
        return _symbol(function) not in self.without

    def unreadable(self, error: InputError) -> list[object]:
        is_original = error.position.source.name == self.origin.name
        if isinstance(error, NothingToCheck) or is_original:
            return []
        message = f"cannot read what the compiler printed: {error}"
        name, line, is_garbage = self.origin.name, self.origin.first_line, type(error) is ParseError
        return [Problem(name, message, line, is_compiler_failure=is_garbage)]

    def presented(self, result: Result) -> Result:
        name, lines = self.origin.name, self._lines
        return evolve(
            result,
            before=name,
            after=name,
            line=lines.get(_symbol(result.function), self.origin.first_line),
            pass_name=self.pass_name,
            steps=self.steps,
            required=self.required,
        )

    def restored(self, outcome: Sequence[object]) -> Sequence[object]:
        """All failures then hold the same two strings."""
        return [
            evolve(found, ir_before=self.before.text, ir_after=self.after.text)
            if isinstance(found, Result) and found.verdict.is_failure
            else found
            for found in outcome
        ]

    @cached_property
    def _lines(self) -> dict[str, int]:
        return _function_lines(self.origin)


def _symbol(function: str) -> str:
    return function.rpartition("::")[2]


def _idle_declarations(tasks: list[Task]) -> set[str]:
    """Those with no news: they are unchanged, or a function already shows the pass as unchecked."""
    symbols = {} if all(task.is_function for task in tasks) else File(tasks[0].after).symbols
    declarations = {
        task.name: task
        for task in tasks
        if _is_declaration(task.source.written)
        or (not task.is_function and _is_declaration(symbols.get(task.name)))
    }
    unchanged = {name for name, task in declarations.items() if task.is_unchanged}
    if len(unchanged) == len(declarations):
        return unchanged
    changed = [task for task in tasks if not task.is_unchanged and task.name not in declarations]
    return set(declarations) if any(map(_is_blocked, changed)) else unchanged


def _is_declaration(op: Operation | None) -> bool:
    if op is None or not op.name.endswith(".func") or UNREAD in op.attributes:
        return False
    return not any(region.blocks for region in op.regions)


def _is_blocked(task: Task) -> bool:
    target = evolve(task, source=task.target or task.source)
    return bool(obstacle(task)) or unsupported_in(task) or unsupported_in(target)


@lru_cache(maxsize=2)
def _function_lines(origin: Text) -> dict[str, int]:
    """Found without parsing, since the text may be in a syntax that only the tool knows."""
    lines: dict[str, int] = {}
    for number, line in enumerate(origin.text.split("\n"), origin.first_line):
        if found := _FUNCTION.match(line):
            lines.setdefault(found[1] or found[2] or found[3], number)
    return lines
