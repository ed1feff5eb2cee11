"""The functions `@src` and `@tgt` of one piece of MLIR."""

import contextlib
import re

from attrs import evolve

from mlir_prove.checker.lowering import has_llvm
from mlir_prove.checker.modules import Task, Text, barrier_in, run_task
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import NEW_SIGNATURE, Result, Verdict
from mlir_prove.ir.errors import InputError, InvalidIR, ParseError
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.verifier import verify, verify_function
from mlir_prove.semantics.state.program import Program, has_body, symbols_of

_HEADER = re.compile(r"^[^/\n]*?\bfunc\s+(?:\w+\s+)?@([\w$.]+)", re.MULTILINE)


def check_pair(text: Text, options: Options) -> Result:
    """A fault in `@tgt` is the verdict `invalid`; any other raises `InputError`."""
    try:
        module = text.parsed()
    except InvalidIR as fault:
        _require_inside_target(fault, text)
        return Result(verdict=Verdict.INVALID, reason=str(fault))
    return check_module(module, options)


def check_module(module: Operation, options: Options) -> Result:
    source, target = program_named("src", module), program_named("tgt", module)
    verify_function(source.written, module)
    if is_lifted := has_llvm(module):
        from mlir_prove.ir.llvm.lifting import lifted

        try:
            verify_function(target.written, module)
        except InvalidIR as fault:
            return Result(verdict=Verdict.INVALID, reason=str(fault))
        verify(module)
        source, target = (program_named(name, lifted(module, {})) for name in ("src", "tgt"))
    barrier = barrier_in([module, *source.operations, *target.operations])
    task = Task("src", source, target, module, barrier=barrier, is_verified=is_lifted)
    result = run_task(task, options)
    if result.unsupported == NEW_SIGNATURE:
        # No pass changed it, so the author has made a mistake.
        return evolve(result, verdict=Verdict.INVALID, unsupported=None)
    if result.verdict is not Verdict.INVALID:
        verify(module)
    return result


def program_named(name: str, module: Operation) -> Program:
    symbols = symbols_of(module)
    if name not in symbols:
        raise InputError(f"this spec has no function @{name}", module.position)
    if symbols[name].name in ("func.func", "llvm.func") and not has_body(symbols[name]):
        raise InputError(f"@{name} has no body", symbols[name].position)
    return Program(symbols[name], symbols)


def _require_inside_target(fault: InvalidIR, text: Text) -> None:
    """Raises `fault` unless it lies in `@tgt`, and any other fault that `@src` has."""
    lines = text.text.split("\n")
    headers = [(n, found[1]) for n, line in enumerate(lines) if (found := _HEADER.match(line))]
    faulty = fault.position.line - text.first_line
    start, name = max([header for header in headers if header[0] <= faulty], default=(0, ""))
    if name != "tgt":
        raise fault
    end = min([number for number, _ in headers if number > faulty], default=len(lines))
    lines[start:end] = [""] * (end - start)
    # The cut may take the brace that closes a module with it.
    with contextlib.suppress(ParseError):
        rest = Text("\n".join(lines), text.name, text.first_line).parsed()
        verify_function(program_named("src", rest).written, rest)
