"""Checking two modules: which functions are compared, and with what."""

from collections.abc import Callable, Iterator
from pathlib import Path

from attrs import evolve, frozen

from checker.options import Options
from checker.results import Result, Verdict
from ir.attributes import StringAttr, SymbolRef
from ir.equivalence import same_ir
from ir.errors import InputError, InvalidIR
from ir.operation import Operation
from ir.syntax import UNREAD, parse, read_source
from ir.verifier import verify, verify_function
from semantics.errors import Unsupported
from semantics.program import Program, has_body, symbol_name, symbols_of


@frozen
class Text:
    """MLIR text, from line `first_line` of the file `name`."""

    text: str
    name: str
    first_line: int = 1

    @staticmethod
    def read(path: Path) -> "Text":
        return Text(read_source(path), "<stdin>" if str(path) == "-" else str(path))

    def parsed(self) -> Operation:
        return parse(self.text, self.name, self.first_line)


@frozen(eq=False)
class Task:
    """One function to check.

    `target` is `None` if the rewritten module lacks it. `flaw` makes that whole module invalid.
    """

    name: str
    source: Program
    target: Program | None
    after: Operation
    flaw: InvalidIR | None = None

    @property
    def is_unchanged(self) -> bool:
        if self.target is None or self.flaw:
            return False
        before, after = self.source.used, self.target.used
        return len(before) == len(after) and all(map(same_ir, before, after))


class NothingToCheck(InputError):
    """The module has no function, or none of the name that was asked for."""


def _functions(module: Operation, prefix: str = "") -> Iterator[tuple[str, Program]]:
    """Each symbol with a body, named by its path through nested modules."""
    symbols, unnamed = symbols_of(module), 0
    for op in [op for block in module.regions[0].blocks for op in block.operations]:
        name = symbol_name(op)
        if op.name == "builtin.module":
            step = f"{name}::" if name is not None else f"{unnamed}::" if unnamed else ""
            unnamed += name is None
            # Functions of an unnamed module may share their names with ones outside it.
            inner = _functions(op, prefix + step)
            yield from ((f"0::{n}" if n in symbols and not step else n, p) for n, p in inner)
        elif name is not None:
            yield prefix + name, Program(op, symbols)


def _is_private(function: Operation) -> bool:
    return function.attributes.get("sym_visibility") in (
        StringAttr("private"),
        StringAttr("nested"),
    )


def _is_function(op: Operation) -> bool:
    return has_body(op) if op.name == "func.func" else op.name.endswith(".func")


def tasks(before: Operation, after: Operation) -> list[Task]:
    """Every public function, and every private one that nothing else calls and that survives."""
    sources, targets = dict(_functions(before)), dict(_functions(after))
    called = set()
    for program in sources.values():
        for op in program.function.walk():
            references = [a.path[-1] for a in op.attributes.values() if isinstance(a, SymbolRef)]
            called |= {program.symbols.get(name) for name in references} - {program.function}
    return [
        Task(name, source, targets.get(name), after)
        for name, source in sources.items()
        if _is_function(source.function)
        if not _is_private(source.function) or (source.function not in called and name in targets)
    ]


def plan(
    before: Text,
    after: Text,
    function: str | None = None,
    read: Callable[[Text], Operation] = Text.parsed,
) -> list[Task]:
    """Raises `InputError` unless `before` is valid, `after` parses, and there is work to do."""
    source = read(before)
    verify(source)
    try:
        target, flaw = read(after), None
    except InvalidIR as invalid:
        target, flaw = evolve(source, position=invalid.position), invalid
    chosen = [
        task for task in tasks(source, target) if function in (None, task.name, f"@{task.name}")
    ]
    if not chosen:
        missing = f"no function @{function.lstrip('@')}" if function else "no function"
        raise NothingToCheck(f"there is {missing} to check", source.position)
    if function is None and not flaw:
        flaw = _flaw_outside(chosen, target)
    return [evolve(task, flaw=flaw) for task in chosen]


def _flaw_outside(chosen: list[Task], target: Operation) -> InvalidIR | None:
    """A broken rule that no single function will be blamed for."""
    try:
        verify(target)
    except InvalidIR as invalid:
        obstacles = [obstacle(task) for task in chosen]
        if not any(found and found.verdict is Verdict.INVALID for found in obstacles):
            return invalid
    return None


def run_task(task: Task, options: Options) -> Result:
    """The source must have passed the verifier."""
    from checker.functions import check_function

    if found := obstacle(task):
        return labelled(found, task)
    assert task.target is not None
    return labelled(check_function(task.source, task.target, options), task)


def labelled(result: Result, task: Task) -> Result:
    position = task.source.function.position
    return evolve(
        result,
        before=position.source.name,
        after=task.after.position.source.name,
        function=task.name,
        line=position.line,
    )


def obstacle(task: Task) -> Result | None:
    """The verdict, if the two functions cannot even be compared."""
    if task.flaw:
        return Result(verdict=Verdict.INVALID, reason=str(task.flaw))
    for program in (task.source, task.target):
        if program is not None and program.function.name != "func.func":
            op, subject = program.function, f"op '{program.function.name}'"
            reason = f"{subject} at {op.position.source.name}:{op.position.line} is not supported"
            return Result(verdict=Verdict.UNSUPPORTED, reason=reason, unsupported=subject)
    if task.target is None or not has_body(task.target.function):
        unread = [op for op in task.after.body.operations if UNREAD in op.attributes]
        if task.target is None and any(symbol_name(op) is None for op in unread):
            reason = f"it may be inside op '{unread[0].name}', which is not supported"
            return Result(
                verdict=Verdict.UNSUPPORTED, reason=reason, unsupported=f"op '{unread[0].name}'"
            )
        return Result(verdict=Verdict.INVALID, reason="the function is missing after the rewrite")
    try:
        verify_function(task.target.written, task.after)
    except InvalidIR as invalid:
        return Result(verdict=Verdict.INVALID, reason=str(invalid))
    return None


def unsupported_in(task: Task) -> bool:
    """Whether the source uses an op or a type that has no meaning."""
    try:
        task.source.require_support()
    except Unsupported:
        return True
    return False
