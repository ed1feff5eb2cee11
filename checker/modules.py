"""Checking two modules: which functions are compared, and with what."""

from collections.abc import Callable, Iterable
from pathlib import Path

from attrs import evolve, field, frozen

from mlir_prove.checker.data_layout import foreign_layouts
from mlir_prove.checker.lowering import has_llvm
from mlir_prove.checker.marks import C_INTERFACE, changes_runtime_calls, hides_entry_point
from mlir_prove.checker.opaque import with_opaque_steps
from mlir_prove.checker.options import Options
from mlir_prove.checker.plain_memrefs import with_plain_memrefs
from mlir_prove.checker.plugins import with_meanings
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.symbols import (
    File,
    is_function,
    is_like_a_function,
    is_private,
    new_c_wrappers,
)
from mlir_prove.checker.unchecked import Change, changes
from mlir_prove.ir.attributes import StringAttr
from mlir_prove.ir.errors import InputError, InvalidIR
from mlir_prove.ir.fingerprint import fingerprint
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax import UNREAD, UNREAD_CAUSE, parse, read_source
from mlir_prove.ir.syntax.blobs import holding_blobs
from mlir_prove.ir.syntax.source import read_abridged
from mlir_prove.ir.verifier import verify, verify_function
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.support import require_support
from mlir_prove.semantics.state.program import Program, has_body, symbol_name, symbols_of


@frozen
class Text:
    """MLIR text, from line `first_line` of the file `name`.

    `atomic_kinds` is as for `parse`. Large constants may be abridged, as `ir.syntax.blobs` says.
    """

    text: str = field(converter=holding_blobs)
    name: str
    first_line: int = 1
    atomic_kinds: tuple[str, ...] = ()

    @staticmethod
    def read(path: Path, abridged: bool = False) -> "Text":
        text = read_abridged(path) if abridged else read_source(path)
        return Text(text, "<stdin>" if str(path) == "-" else str(path))

    def parsed(self) -> Operation:
        return parse(self.text, self.name, self.first_line, self.atomic_kinds)


@frozen(eq=False)
class Task:
    """One function to check, or one change outside functions to report.

    `target` is `None` if the rewritten module lacks it. `flaw` makes that whole module invalid.
    `barrier` is why it is unsupported, where the two programs alone do not show that. A function
    that was `merged_into` another is checked against that.
    """

    name: str
    source: Program
    target: Program | None
    after: Operation
    flaw: InvalidIR | None = None
    barrier: Unsupported | None = None
    is_function: bool = True
    is_same: bool = False
    merged_into: str | None = None
    is_verified: bool = False

    @property
    def is_unchanged(self) -> bool:
        return self.is_same and not self.flaw

    @property
    def op_names(self) -> frozenset[str]:
        return self.source.op_names | (self.target or self.source).op_names


class NothingToCheck(InputError):
    """The module has no function, or none of the name that was asked for."""


def tasks(before: Operation, after: Operation) -> list[Task]:
    """The functions to check, and then every other change."""
    written = _tasks(before, after)
    if not (has_llvm(before) or has_llvm(after)):
        return written
    from mlir_prove.ir.llvm.lifting import lifted

    # Lifting takes valid IR, and may leave two functions alike that were not.
    try:
        verify(after)
    except InvalidIR as invalid:
        return [evolve(task, flaw=invalid) for task in written]
    same, source = {task.name for task in written if task.is_same}, lifted(before, {})
    found = _tasks(source, lifted(after, symbols_of(source)))
    return [evolve(task, is_same=task.name in same, is_verified=True) for task in found]


def _tasks(before: Operation, after: Operation) -> list[Task]:
    old = File(before)
    new = File(after, old)
    functions = {name: _task(name, old, new, after) for name in _functions_to_check(old, new)}
    for name, wrapper in new_c_wrappers(old, new):
        functions[wrapper] = evolve(_task(name, old, new, after, wrapper), name=wrapper)
    return [
        *functions.values(),
        *[_other(change, after) for change in changes(old, new, functions)],
    ]


def _other(change: Change, after: Operation) -> Task:
    if change.functions is None:
        return Task(change.name, Program(change.op, {}), None, after, None, change.obstacle, False)
    source, target = change.functions
    return Task(change.name, Program(source, {}), Program(target, {}), after)


def _functions_to_check(old: File, new: File) -> list[str]:
    """Every public one, and each private one that survives, unless its callers cover it.

    A pass may specialise a function of which it sees all callers, so it is not checked alone.
    """
    functions = {name: op for name, op in old.symbols.items() if is_function(op)}
    kept = {op for name, op in functions.items() if name in new.symbols}
    chosen = {
        op
        for op in functions.values()
        if not is_private(op) or (op in kept and (op in old.exposed or op not in old.mentioned))
    }
    # What is left is called only by functions that have gone, or by one another.
    chosen |= kept.difference(old.reached_from(chosen, by_meaning=True))
    return [name for name, op in functions.items() if op in chosen]


def _task(name: str, old: File, new: File, after: Operation, wrapper: str | None = None) -> Task:
    heir = wrapper or (name if name in new.symbols else _surviving_twin(name, old, new))
    if heir is None:
        lost = old.symbols[name]
        # Another dialect's module may have been compiled, and its functions with it.
        holder = next((m for m in old.homes[lost].enclosing if m.name != "builtin.module"), None)
        gone = Unsupported(f"a change to op '{holder.name}'", holder.position) if holder else None
        return Task(name, old.program(lost), None, after, barrier=gone)
    barriers, contents = [], []
    for file, function in ((old, old.symbols[name]), (new, new.symbols[heir])):
        modules = file.homes[function].enclosing
        used, named = (file.reached_from([function], by_meaning=only) for only in (True, False))
        barriers.append(barrier_in([*modules, *_walk(used)]))
        layouts = [value for _, value in foreign_layouts(modules)]
        contents.append([layouts, *map(file.fingerprint, named)])
    source, target = old.program(old.symbols[name]), new.program(new.symbols[heir])
    barrier, is_same = barriers[0] or barriers[1], contents[0] == contents[1]
    if hides_entry_point(source.written, target.written, is_wrapper=wrapper is not None):
        barrier = barrier or Unsupported("a linkage that hides a function", target.written.position)
    barrier = barrier or _unseen_marks(old, new)
    merged_into = None if heir in (name, wrapper) else heir
    return Task(name, source, target, after, None, barrier, True, is_same, merged_into)


def _unseen_marks(old: File, new: File) -> Unsupported | None:
    """A new op may be lowered to a call that a declaration redirects, or that it alone marks."""
    redirecting = [op for op in old.declarations if C_INTERFACE in op.attributes]
    unused = [op for op in new.declarations if op not in new.mentioned]
    for op in filter(changes_runtime_calls, [*redirecting, *unused]):
        return Unsupported(f"such a declaration of @{op.string('sym_name')}", op.position)
    return None


def _surviving_twin(name: str, old: File, new: File) -> str | None:
    """A function of the same module that differed in nothing but its name."""

    def but_name(op: Operation) -> list[object]:
        return fingerprint([evolve(op, attributes={**op.attributes, "sym_name": StringAttr("")})])

    lost = old.symbols[name]
    home, own = old.homes[lost], but_name(lost)
    kept = [(n, op) for n, op in old.symbols.items() if n in new.symbols and old.homes[op] is home]
    return next((other for other, op in kept if but_name(op) == own), None)


def _walk(symbols: Iterable[Operation]) -> list[Operation]:
    return [op for symbol in symbols for op in symbol.walk()]


def barrier_in(ops: list[Operation]) -> Unsupported | None:
    """A data layout that is not ours, or an op that the reader would not guess at."""
    for op in ops:
        if UNREAD_CAUSE in op.attributes:
            return Unsupported(f"{op.string(UNREAD_CAUSE)} on op '{op.name}'", op.position)
    return next((barrier for barrier, _ in foreign_layouts(ops)), None)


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
    if not chosen and flaw and not function:
        raise flaw
    if not chosen:
        missing = f"no function @{function.lstrip('@')}" if function else "no function"
        raise NothingToCheck(f"there is {missing} to check", source.position)
    if function is None and not flaw:
        flaw = _flaw_outside(chosen, target)
    return [evolve(task, flaw=flaw or task.flaw) for task in chosen]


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
    from mlir_prove.checker.functions import check_function

    if found := obstacle(task):
        return labelled(found, task)
    assert task.target is not None
    return labelled(check_function(task.source, task.target, options), task)


def labelled(result: Result, task: Task) -> Result:
    position = task.source.written.position
    return evolve(
        result,
        before=position.source.name,
        after=task.after.position.source.name,
        function=task.name,
        line=position.line,
        notes=(
            *result.notes,
            *[f"it was merged into @{task.merged_into}"] * bool(task.merged_into),
        ),
    )


def obstacle(task: Task) -> Result | None:
    """The verdict, if the two functions cannot even be compared."""
    if task.flaw:
        return Result(verdict=Verdict.INVALID, reason=str(task.flaw))
    if task.barrier:
        return _unsupported(task.barrier)
    functions = [program.written for program in (task.source, task.target) if program]
    for op in functions:
        if UNREAD in op.attributes or not (
            op.name == "func.func" or _are_declared_alike(functions)
        ):
            return _unsupported(Unsupported(f"op '{op.name}'", op.position))
    if task.target is None or not has_body(task.target.function):
        unread = [op for op in task.after.body.operations if UNREAD in op.attributes]
        if task.target is None and any(symbol_name(op) is None for op in unread):
            reason = f"it may be inside op '{unread[0].name}', which is not supported"
            return Result(
                verdict=Verdict.UNSUPPORTED, reason=reason, unsupported=f"op '{unread[0].name}'"
            )
        return Result(verdict=Verdict.INVALID, reason="the function is missing after the rewrite")
    try:
        if not task.is_verified:
            verify_function(task.target.written, task.after)
    except InvalidIR as invalid:
        return Result(verdict=Verdict.INVALID, reason=str(invalid))
    return None


def _are_declared_alike(functions: list[Operation]) -> bool:
    """Nothing is known of another dialect's function, so nothing but its body may change."""
    heads = [fingerprint([evolve(op, regions=())]) for op in functions]
    return len(heads) == 2 and heads[0] == heads[1] and all(map(is_like_a_function, functions))


def _unsupported(cause: Unsupported) -> Result:
    return Result(verdict=Verdict.UNSUPPORTED, reason=str(cause), unsupported=cause.subject)


def unsupported_in(task: Task) -> bool:
    """Whether the source is no function, or uses an op or a type that has no meaning."""
    if not task.is_function:
        return True
    try:
        source = with_meanings(task.source)
        require_support(with_plain_memrefs(with_opaque_steps(source, source)[0]))
    except Unsupported:
        return True
    return False
