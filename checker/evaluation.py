"""Running one function on inputs that a user gives, and printing what it does."""

import math
import sys
from pathlib import Path
from typing import TextIO

from attrs import evolve

from mlir_prove.checker.counterexample.data import Location
from mlir_prove.checker.counterexample.grids import cells_of, grid_of, view_of
from mlir_prove.checker.counterexample.witness import Witness
from mlir_prove.checker.modules import Text, barrier_in
from mlir_prove.checker.observations import contents_of
from mlir_prove.checker.options import Options
from mlir_prove.checker.outcome import execute, modelling_for
from mlir_prove.checker.pair import readings
from mlir_prove.checker.plain_memrefs import with_plain_memrefs
from mlir_prove.checker.plugins import with_meanings
from mlir_prove.checker.reports.explanation import grid_lines, is_dense, layout_text, location_lines
from mlir_prove.checker.reports.lines import Line, write_lines
from mlir_prove.checker.symbols import File
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import MemRefType, TensorType
from mlir_prove.ir.verifier import verify
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.errors import Inexpressible, TooLarge, Unsupported
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.interpreter.support import require_support
from mlir_prove.semantics.memory.arguments import Parameter
from mlir_prove.semantics.memory.cells import is_live
from mlir_prove.semantics.replay.run import Broken, ConcreteRun, Variation
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.program import Program, has_body, symbol_name
from mlir_prove.semantics.terms.node import TRUE
from mlir_prove.semantics.values import AnyValue, as_leaf
from mlir_prove.semantics.values.memrefs import MemRef

_RECURSION_LIMIT = 100_000


def program_in(file: Path, name: str | None) -> Program:
    """Raises `Unsupported` if the modules around the function give it another meaning."""
    module = Text.read(file).parsed()
    verify(module)
    wanted = name and name.removeprefix("@")
    symbols = File(module)
    found = [
        op
        for op in symbols.symbols.values()
        if op.name == "func.func" and has_body(op) and wanted in (None, symbol_name(op))
    ]
    if not found:
        raise UsageError(f"{file} has no function" + (f" @{wanted}" if wanted else ""))
    if len(found) > 1:
        raise UsageError(f"{file} has several functions; choose one with --function")
    program = symbols.program(found[0])
    if barrier := barrier_in([*symbols.homes[found[0]].enclosing, *program.operations]):
        raise barrier
    return program


def evaluate(program: Program, document: object, traces: bool, stream: TextIO) -> int:
    """The exit code: 1 if the function is undefined on these inputs, 3 if it cannot be run."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    try:
        _evaluate(program, document, traces, stream)
    except Broken as fault:
        condition = fault.condition
        if condition.severity == "outside":
            raise UsageError(f"the inputs are not valid: {condition.failure}") from None
        what = "outside the model" if condition.severity == "assumed" else "undefined behaviour"
        location = Location.of(condition.op, condition.failure)
        write_lines([[(what, "bold red")], *location_lines(location)], stream)
        return 1
    except (Unsupported, Inexpressible, TooLarge) as obstacle:
        return refuse(obstacle)
    return 0


def refuse(obstacle: Exception) -> int:
    write_lines([[f"cannot run the function: {obstacle}"]], sys.stderr)
    return 3


def _evaluate(program: Program, document: object, traces: bool, stream: TextIO) -> None:
    require_support(program := with_plain_memrefs(with_meanings(program)))
    pair = readings(program, program)[0]
    witness = Witness(document, [p.name for p in pair.source_parameters if p.kind == "argument"])
    parameters = tuple(_ranked(parameter, witness) for parameter in pair.source_parameters)
    modelling = evolve(modelling_for(pair, Options()), aliasing=True)
    knowledge, valuation = Knowledge(Solver(), Budget(math.inf)), witness.valuation(parameters)
    # As the target of a rewrite, an op with a soft fault yields poison and the run goes on.
    run = ConcreteRun(
        program, "target", modelling, knowledge, valuation, Variation(witness.choices)
    )

    def trace(_: Run, op: Operation, results: list[AnyValue]) -> list[AnyValue]:
        for value, result in zip(op.results, results, strict=True) if not run.scope else ():
            write_lines(_lines(run, f"{op.position.line:4}: {value.name}", result), stream)
        return results

    run.observer = trace if traces else None
    outcome = execute(
        run, evolve(pair, convention=evolve(pair.convention, target_parameters=parameters))
    )
    for number, call in enumerate(run.calls):
        write_lines([[f"call {number}: {call.callee}"]], stream)
        for position, argument in enumerate(call.arguments):
            write_lines(_lines(run, f"  argument {position}", argument), stream)
    if outcome.has_stopped:
        write_lines([["the last call does not return"]], stream)
        return
    for number, result in enumerate(outcome.results):
        write_lines(_lines(run, f"result {number}", result), stream)
    for name, memref in run.memory.shared.items():
        write_lines(_lines(run, f"{name} on return", memref), stream)


def _ranked(parameter: Parameter, witness: Witness) -> Parameter:
    type = parameter.type
    if not isinstance(type, TensorType | MemRefType) or type.shape is not None:
        return parameter
    shape = (None,) * witness.rank(parameter.name)
    type = evolve(type, shape=shape)
    type = evolve(type, layout=StridedLayout(shape, None)) if isinstance(type, MemRefType) else type
    return evolve(parameter, type=type, sized_by=type)


def _lines(run: ConcreteRun, label: str, value: AnyValue) -> list[Line]:
    if isinstance(value, MemRef) and run.decided(is_live(run, value)) is not TRUE:
        return [[f"{label} = a freed buffer"]]
    tensor = contents_of(run, as_leaf(value))
    if run.decided(tensor.broken) is TRUE:
        return [[f"{label} = poison"]]
    lines = list(grid_lines(f"{label} = ", grid_of(cells_of(run, tensor), tensor.element.type)))
    if isinstance(value, MemRef) and not is_dense(view := view_of(run, label, value)):
        lines.append([f"      {layout_text(view)}"])
    return lines
