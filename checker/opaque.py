"""Two functions with their unknown ops made into the same external calls."""

from collections.abc import Callable

from mlir_prove.checker.lowering import uses_pointers
from mlir_prove.ir.opaque import (
    OPAQUE,
    NotOpaque,
    Steps,
    Translator,
    is_token,
    is_token_beside_pointers,
    token_types,
)
from mlir_prove.ir.operation import UNREAD, Operation
from mlir_prove.ir.shapes import encoding_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.state.program import Program


def with_opaque_steps(source: Program, target: Program) -> tuple[Program, Program]:
    """Raises `Unsupported` for an unknown op that is no such step, or that the rewrite adds."""
    tokens = is_token_beside_pointers if uses_pointers(source, target) else is_token
    if not (_has_unknowns(source, tokens) or _has_unknowns(target, tokens)):
        return source, target
    steps = Steps(source.symbols, target.symbols)
    before, after = _translated(source, steps, tokens), _translated(target, steps, tokens)
    known = {step.string(OPAQUE) for step in steps_of(before)}
    for step in [step for step in steps_of(after) if step.string(OPAQUE) not in known]:
        raise unsupported(step)
    return before, after


def steps_of(program: Program) -> list[Operation]:
    """The declarations that stand for its unknown ops."""
    return [symbol for symbol in program.used if OPAQUE in symbol.attributes]


def has_opaque_parts(program: Program) -> bool:
    """Whether a verdict rests on what we take unknown ops and encodings to be."""
    values = (value for op in program.operations for value in (*op.operands, *op.results))
    return bool(steps_of(program)) or any(encoding_of(value.type) for value in values)


def unsupported(step: Operation) -> Unsupported:
    return Unsupported(f"op '{step.string(OPAQUE)}'", step.position)


def _has_meaning(name: str) -> bool:
    return registry.find(name) is not None


def _has_unknowns(program: Program, tokens: Callable[[Type], bool]) -> bool:
    has_tokens = any(token_types(op, tokens) for op in program.operations)
    return has_tokens or not all(map(_has_meaning, program.op_names))


def _translated(program: Program, steps: Steps, tokens: Callable[[Type], bool]) -> Program:
    translator = Translator(steps, _has_meaning, tokens)
    functions = [program.function, *[op for op in program.used[1:] if op.name == "func.func"]]
    try:
        new = [op if UNREAD in op.attributes else translator.function(op) for op in functions]
    except NotOpaque as refused:
        raise _refusal(refused.op) from None
    named = {op.string("sym_name"): op for op in new}
    translated = Program(new[0], program.symbols | named | steps.declarations)
    shows_address = translated.has_op_with("ShowsAddress") or _shows_pointers(translated)
    if shows_address and (found := steps_of(translated)):
        # With a buffer's address, an unknown op could write it at any time.
        raise unsupported(found[0])
    return translated


def _shows_pointers(program: Program) -> bool:
    casts = [op for op in program.operations if op.name == "llvm.ptrtoint"]
    return any(not program.flow.keeps_address_hidden(op) for op in casts)


def _refusal(op: Operation) -> Unsupported:
    if not _has_meaning(op.name):
        return Unsupported(f"op '{op.name}'", op.position)
    if UNREAD in op.attributes:
        return Unsupported(f"the custom syntax of op '{op.name}'", op.position)
    return Unsupported(f"type {print_type(token_types(op)[0])}", op.position)
