"""Running one side of a pair."""

from attrs import frozen

from checker.options import Options
from checker.pair import Pair
from semantics.arguments import enter
from semantics.dialects.func import invoke
from semantics.modelling import Modelling
from semantics.run import Run
from semantics.terms.node import Term
from semantics.values import AnyValue, Scalar, Tensor


@frozen(eq=False)
class Outcome:
    """`run` holds the memory on return, and `initial` the memory on entry."""

    run: Run
    arguments: dict[str, AnyValue]
    initial: dict[str, Tensor]
    results: list[AnyValue]


def modelling_for(pair: Pair, options: Options) -> Modelling:
    """What the pair and the user call for, before any choice of strategy."""
    return Modelling(
        aliasing=pair.may_alias and "no-alias" not in options.assume,
        addresses=pair.reinterprets,
        leaks="leaks" in options.check,
        outs_fully_written="outs-fully-written" in options.assume,
    )


def execute(run: Run, pair: Pair) -> Outcome:
    parameters = pair.source_parameters if run.side == "source" else pair.target_parameters
    function = run.program.function
    arguments = enter(run, parameters)
    initial = dict(run.memory.slots)
    results = invoke(run, function, list(arguments.values())[: len(function.body.arguments)])
    for result in results:
        if isinstance(result, Tensor):
            run.assume_unchanged(result)
    return Outcome(run, arguments, initial, results)


def out_parameter_sizes(pair: Pair, source: Outcome) -> dict[str, Term]:
    """The caller of the target allocates each out-parameter in the shape of its result."""
    return {
        f"{pair.target_parameters[delivery.position].name}.size{axis}": extent
        for delivery, result in zip(pair.deliveries, source.results, strict=True)
        if delivery.by == "out" and not isinstance(result, Scalar)
        for axis, extent in enumerate(result.shape)
    }
