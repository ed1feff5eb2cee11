"""Running one side of a pair."""

from attrs import frozen

from mlir_prove.checker.lowering import uses_only_pointers, uses_pointers
from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import Pair
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import has_trait
from mlir_prove.semantics.control.reductions import is_sequential
from mlir_prove.semantics.dialects.func import invoke
from mlir_prove.semantics.errors import Stopped
from mlir_prove.semantics.interpreter.entry import enter
from mlir_prove.semantics.interpreter.pure_calls import complex_functions
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import external, lifetimes
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.values import Leaf, Tensor, as_leaf


def _has_ordered_loop(program: Program) -> bool:
    """Such a source may add floats in an order that must be kept."""
    if any(map(is_sequential, program.operations)):
        return True
    return program.has_op_with("Branch") or any(
        has_trait(name, "LoopLike") and not has_trait(name, "Unordered")
        for name in program.op_names
    )


@frozen(eq=False)
class Outcome:
    """`run` holds the memory on return, and `initial` the memory on entry.

    A concrete run `has_stopped`, with no results, if a call did not return.
    """

    run: Run
    arguments: dict[str, Leaf]
    initial: dict[str, Tensor]
    results: list[Leaf]
    has_stopped: bool = False


def modelling_for(pair: Pair, options: Options) -> Modelling:
    """What the pair and the user call for, before the schedule varies it."""
    names = pair.source.op_names | pair.target.op_names
    return Modelling(
        aliasing=pair.may_alias and "no-alias" not in options.assume,
        addresses=pair.reinterprets,
        leaks="leaks" in options.check,
        clean_inputs="no-poison" in options.assume,
        non_empty="non-empty" in options.assume,
        outs_fully_written="outs-fully-written" in options.assume,
        reassociates=not options.strict_float and not _has_ordered_loop(pair.source),
        strict_float=options.strict_float,
        frees_tensors="bufferization.dealloc_tensor" in names,
        packs=pair.packs,
        has_llvm=any(name.startswith("llvm.") for name in names),
        source_has_pointers=uses_pointers(pair.source),
        only_pointers=uses_only_pointers(pair.source),
        source_loads_rows="vector.load" in pair.source.op_names,
        shows_nan_bits=uses_pointers(pair.target) and pair.target.shows_nan_bits,
        fresh_results=pair.tensor_results,
        kept_functions=complex_functions(pair.target),
    )


def execute(run: Run, pair: Pair) -> Outcome:
    parameters = pair.source_parameters if run.side == "source" else pair.target_parameters
    function = run.program.function
    arguments = enter(run, parameters)
    external.set_up(run)
    initial = dict(run.memory.slots)
    try:
        results = invoke(run, function, list(arguments.values())[: len(function.body.arguments)])
    except Stopped:
        return Outcome(run, arguments, initial, [], has_stopped=True)
    run.op = _exit_of(function)
    leaves = list(map(as_leaf, results))
    for leaf in leaves:
        lifetimes.hand_over(run, leaf)
    return Outcome(run, arguments, initial, leaves)


def _exit_of(function: Operation) -> Operation:
    return next((op for op in function.walk() if op.name == "func.return"), function)
