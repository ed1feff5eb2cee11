"""Carrying a rule from the ranks that were checked to all higher ones."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

from attrs import evolve

from mlir_prove.checker.functions import dumper, room_to_recurse
from mlir_prove.checker.options import Options
from mlir_prove.checker.rules.every_rank.errors import NotCovered, Positional
from mlir_prove.checker.rules.every_rank.pattern import Pattern, Place
from mlir_prove.checker.rules.every_rank.refinement import Refinement
from mlir_prove.checker.rules.instances import LET, Instance
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.verifier import verify
from mlir_prove.semantics.budget import Budget, OverBudget, OverLimit, limited_to
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.program import Program, signature_of
from mlir_prove.semantics.terms.node import restart_names

_MOST_LAYOUTS = 32
_NUMBERED_ALIAS = re.compile(r"[!#][\w$]*\$[\w$]*\.\.\.")


def obstacle(
    instance: Instance, options: Options, granted: Sequence[str], *, solves: bool = True
) -> str | None:
    """Why the instance's types are not proved at every rank above those of its rule, if not.

    The verdict names the assumptions `granted`. Unless it `solves`, it only looks at the ops.
    """
    rule = instance.rule
    assert rule.ranks
    restart_names()
    budget, reasons = Budget(options.timeout), []
    try:
        with room_to_recurse(), limited_to(options.timeout):
            # The first axes may be needed by number. The ranks that lack them were checked.
            for rank in range(max(rule.ranks[0], 1), rule.ranks[-1] + 2):
                try:
                    found = _refinement(evolve(instance, rank=rank), options, granted, budget)
                except Positional as error:
                    reasons.append(str(error))
                    continue
                if solves:
                    found.prove()
                return None
        return reasons[0]
    except (NotCovered, Unsupported) as error:
        return str(error)
    except InputError as error:
        return f"at a higher rank, {error.message}"
    except (OverBudget, OverLimit):
        return "the budget that --timeout sets ran out"


def _refinement(
    instance: Instance, options: Options, granted: Sequence[str], budget: Budget
) -> Refinement:
    rule, patterns = instance.rule, _patterns(instance)
    source = Program(patterns[0].function, {})
    solver = Solver(dumper(options.dump_smt, source) if options.dump_smt else None)
    refusals = []
    for places in islice(_layouts(patterns[0]), _MOST_LAYOUTS):
        try:
            found = Refinement(
                rule, patterns, instance.rank, places, options, granted, solver, budget
            )
        except NotCovered as error:
            refusals.append(error)
        else:
            _require_plain_setting(instance, patterns, options)
            return found
    raise next((error for error in refusals if isinstance(error, Positional)), refusals[0])


def _patterns(instance: Instance) -> list[Pattern]:
    outlines = [evolve(instance, rank=instance.rank + more).outline() for more in range(3)]
    for outline in outlines:
        verify(outline.module)
    patterns = [
        Pattern([Program(outline.function(name), {}).function for outline in outlines])
        for name in ("src", "tgt")
    ]
    ends = [pattern.function.body.operations[-1] for pattern in patterns]
    repeats = [
        [v in p.repeated for v in end.operands] for p, end in zip(patterns, ends, strict=True)
    ]
    twins = zip(*[pattern.twins[pattern.function] for pattern in patterns], strict=True)
    if repeats[0] != repeats[1] or any(signature_of(a) != signature_of(b) for a, b in twins):
        raise NotCovered("the results of the two sides do not line up at every rank")
    return patterns


def _layouts(pattern: Pattern) -> Iterator[Sequence[Place]]:
    """A type such as `?x?...` does not show which axes are open. Any choice that fits is sound."""
    arguments = pattern.function.body.arguments
    choices = [pattern.places_of(value) for value in arguments]
    for value, places in zip(arguments, choices, strict=True):
        if not places or (value in pattern.repeated and hasattr(value.type, "shape")):
            raise NotCovered(f"the type of {value.name} does not repeat just one axis")
    for nth in range(max(map(len, choices), default=1)):
        yield [places[min(nth, len(places) - 1)] for places in choices]
    yield from product(*choices)


def _require_plain_setting(
    instance: Instance, patterns: Sequence[Pattern], options: Options
) -> None:
    rule = instance.rule
    if options.check:
        raise NotCovered(f"--check {min(options.check)} is not followed across ranks")
    if any("arg_attrs" in pattern.function.attributes for pattern in patterns):
        raise NotCovered("the attributes of a parameter are not followed across ranks")
    if any(Program(pattern.function, {}).shows_nan_bits for pattern in patterns):
        raise NotCovered("the rule shows the bits of NaNs, which are not followed across ranks")
    text = rule.file.text[rule.start : rule.end]
    if found := _NUMBERED_ALIAS.search(" ".join([text, *[alias.text for alias in rule.aliases]])):
        raise NotCovered(f"{found[0]} couples axes, as it names another alias for each")
    if f'"{LET}"' in text:
        raise NotCovered(f"op '{LET}' is not known to treat axes independently")
