"""Checking one function against its rewritten version."""

import contextlib
import re
import sys
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from attrs import evolve

from mlir_prove.checker.conventions import CannotCorrespond, LostResult, adapted
from mlir_prove.checker.destinations import in_order_of_fit, with_destinations
from mlir_prove.checker.lowering import is_lowered, uses_pointers
from mlir_prove.checker.opaque import has_opaque_parts, with_opaque_steps
from mlir_prove.checker.options import IDENTITY_LAYOUT, Options
from mlir_prove.checker.pair import Pair, readings
from mlir_prove.checker.plain_memrefs import (
    require_same_tiles,
    require_same_vectors,
    with_packed_arguments,
    with_plain_memrefs,
)
from mlir_prove.checker.plugins import use_plugins, with_meanings
from mlir_prove.checker.results import NEW_SIGNATURE, Result, Verdict
from mlir_prove.checker.schedule.rounds import decide
from mlir_prove.checker.storage import losses, saving
from mlir_prove.checker.unranked import UNRANKED_RANKS, by_shapes, ranked, with_only_bases
from mlir_prove.ir.errors import NoLayout
from mlir_prove.ir.limits import long_integers
from mlir_prove.ir.syntax import print_type
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.support import require_support
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.terms.node import restart_names
from mlir_prove.semantics.values.machine import with_index_width

# Terms are as deep as the function is long, and are walked by recursion.
_RECURSION_LIMIT = 1_000_000

_LEAST_SECONDS_TO_EXPLAIN = 2
_SECONDS_FOR_ORDINARY_INPUTS = 0.7


def check_function(source: Program, target: Program, options: Options) -> Result:
    """Both programs must have passed the verifier."""
    use_plugins(options.plugins)
    started = time.monotonic()
    with room_to_recurse(), long_integers():
        try:
            result = _verdict(source, target, options)
        except Unsupported as unsupported:
            subject = unsupported.subject
            result = Result(
                verdict=Verdict.UNSUPPORTED, reason=str(unsupported), unsupported=subject
            )
        except LostResult as mismatch:
            result = Result(verdict=Verdict.INVALID, reason=f"the signature changed: {mismatch}")
        except CannotCorrespond as mismatch:
            reason = f"the signature changed: {mismatch}"
            result = Result(verdict=Verdict.UNSUPPORTED, reason=reason, unsupported=NEW_SIGNATURE)
        except MemoryError:
            result = Result(verdict=Verdict.UNKNOWN, reason="the check ran out of memory")
    return evolve(result, seconds=time.monotonic() - started)


@contextlib.contextmanager
def room_to_recurse() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _verdict(source: Program, target: Program, options: Options) -> Result:
    source, target = with_meanings(source), with_meanings(target)
    check = _with_lowering if is_lowered(source, target) else _with_one_signature
    return check(source, target, options)


def _with_lowering(source: Program, target: Program, options: Options) -> Result:
    from mlir_prove.checker.conventions.lowered import with_lowered_signatures

    lowering = with_lowered_signatures(source, target, IDENTITY_LAYOUT in options.assume)
    try:
        with with_index_width(lowering.index_width):
            result = _at_any_rank(lowering.source, lowering.target, options)
            result = result or _with_one_signature(lowering.source, lowering.target, options)
    except NoLayout as unknown:
        raise Unsupported(f"the size of {print_type(unknown.type)}") from None
    if result.verdict.strength < Verdict.TESTED.strength and not result.counterexample:
        return result
    named = [name for name in lowering.assumptions if name not in result.assumptions]
    return evolve(result, assumptions=(*result.assumptions, *named))


def _at_any_rank(source: Program, target: Program, options: Options) -> Result | None:
    """A target that fails without the ranks may still be right with them."""
    if options.engine == "numpy" or not (untold := with_only_bases(source, target)):
        return None
    result = _with_one_signature(source, untold, evolve(options, timeout=options.timeout / 2))
    return result if result.verdict is Verdict.PROVED else None


def _with_one_signature(source: Program, target: Program, options: Options) -> Result:
    """The signatures differ at most as bufferization and the emulations make them."""
    source, target = with_opaque_steps(source, target)
    if uses_pointers(source, target):
        from mlir_prove.checker.conventions.pointers import with_buffers_for_pointers

        source, target = with_buffers_for_pointers(source, target)
    require_same_tiles(source, target)
    source = with_packed_arguments(source, target)
    source, target = with_plain_memrefs(source), with_plain_memrefs(target)
    require_same_vectors(source, target)
    target = adapted(source, target)
    require_support(source)
    require_support(target)
    restart_names()
    solver = Solver(dumper(options.dump_smt, source) if options.dump_smt else None)
    results, left = [], options.timeout
    with contextlib.closing(solver):
        for number, pair in enumerate(pairs := in_order_of_fit(readings(source, target))):
            share = Budget(left * (1 if number + 1 == len(pairs) else 0.5))
            results.append(_at_each_rank(pair, options, solver, share.seconds))
            left -= share.used
            if results[-1].verdict in (Verdict.PROVED, Verdict.VACUOUS):
                break
    best = max(results, key=lambda result: result.verdict.strength)
    if best.verdict.strength >= Verdict.TESTED.strength and any(
        map(has_opaque_parts, (source, target))
    ):
        return evolve(best, assumptions=(*best.assumptions, "opaque-ops"))
    return best


def _at_each_rank(pair: Pair, options: Options, solver: Solver, left: float) -> Result:
    instances, leaves_ranks_out = ranked(pair)
    results = []
    for number, instance in enumerate(instances):
        share = Budget(left * min(1, 2 / (len(instances) - number + 1)))
        results.append(_decided(instance, options, solver, share))
        left -= share.used
        if results[-1].verdict.is_failure:
            break
    defined = [result for result in results if result.verdict is not Verdict.VACUOUS]
    worst = min(defined or results, key=lambda result: result.verdict.strength)
    if len(defined) > 1 and worst.verdict.strength > Verdict.TESTED.strength:
        worst = _with_all_that_they_name(worst, defined)
    if not leaves_ranks_out or worst.verdict.is_failure or (defined and pair.is_unchanged):
        return worst
    ranks = f"unranked arguments of rank {UNRANKED_RANKS[0]} to {UNRANKED_RANKS[-1]}"
    if not defined:
        return Result(verdict=Verdict.UNKNOWN, reason=f"the source is undefined on {ranks}")
    if worst.verdict is Verdict.PROVED and (programs := by_shapes(pair)):
        general = decide(readings(*programs)[0], evolve(options, engine="smt"), solver, left)
        if isinstance(general, Result) and general.verdict is Verdict.PROVED:
            # Its poison may come of extents that no real argument has.
            named = set(general.assumptions) - {"source-poison"} | set(worst.assumptions)
            return evolve(worst, assumptions=tuple(sorted(named)))
    verdict = Verdict.BOUNDED if worst.verdict is Verdict.PROVED else worst.verdict
    return evolve(worst, verdict=verdict, limits=(*worst.limits, ranks))


def _with_all_that_they_name(result: Result, proofs: list[Result]) -> Result:
    return evolve(
        result,
        assumptions=tuple({name: None for proof in proofs for name in proof.assumptions}),
        limits=tuple({limit: None for proof in proofs for limit in proof.limits}),
        notes=tuple({note: None for proof in proofs for note in proof.notes}),
    )


def _decided(pair: Pair, options: Options, solver: Solver, budget: Budget) -> Result:
    answer = decide(pair, options, solver, budget.seconds)
    if isinstance(answer, Result):
        answer = with_destinations(answer, pair, options, solver, budget)
    if isinstance(answer, Result):
        return answer
    from mlir_prove.checker.counterexample import counterexample_of

    def search(assumption: str) -> bool:
        if answer.observation and answer.observation.kind == "destination":
            return True
        narrower = evolve(options, assume=options.assume | {assumption})
        return not isinstance(decide(pair, narrower, solver, _SECONDS_FOR_ORDINARY_INPUTS), Result)

    to_explain = Budget(max(budget.remaining, _LEAST_SECONDS_TO_EXPLAIN))
    counterexample = counterexample_of(answer, options, solver, to_explain, search)
    return Result(
        verdict=Verdict.REFUTED,
        reason=counterexample.reason,
        assumptions=tuple(sorted(options.assume)),
        counterexample=counterexample,
    )


def dumper(folder: Path, source: Program) -> Callable[[str], None]:
    """Writes each script under a name that no other check takes."""
    folder.mkdir(parents=True, exist_ok=True)
    stem = re.sub(r"[^\w.-]", "_", source.function.string("sym_name"))[:100]
    numbers = count(1)

    def dump(script: str) -> None:
        for number in numbers:
            with (
                saving(folder),
                contextlib.suppress(FileExistsError),
                (folder / f"{stem}-{number}.smt2").open("x") as file,
            ):
                file.write(script)
                return
            if str(folder) in losses:
                return

    return dump
