"""Finding the flags that the source lacks, or that the target must not have."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from attrs import evolve

from mlir_prove.checker.results import Verdict
from mlir_prove.checker.rules.flags import FLAGS, Flag, flags_of, with_flags, words_of
from mlir_prove.checker.specs.pairs import check_module
from mlir_prove.checker.specs.suggest.subjects import PatternSubject, Subject
from mlir_prove.checker.specs.suggest.suggestion import Suggestion
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.types import MemRefType, TensorType
from mlir_prove.semantics.budget import Budget

_MOST_SMALL_SETS = 40


def suggest_flags(subject: Subject, budget: Budget) -> Suggestion | None:
    """As few changes as will do. Dropping a flag comes first, since that rules out no input."""
    source, target = (subject.as_written.function(name) for name in ("src", "tgt"))
    shared = {op.position for op in source.walk()}
    own = [op for op in target.walk() if op.position not in shared]
    spare = [f for f in flags_of(target, are_set=True) if any(map(f.is_on, own))]
    pool = [*spare, *flags_of(source, are_set=False)]
    for flags in _sets_of(pool):
        if budget.is_spent():
            break
        if _holds(subject, flags):
            for flag in reversed(flags) if len(flags) > 2 else ():
                fewer = [other for other in flags if other != flag]
                flags = fewer if _holds(subject, fewer) else flags
            amended = subject.amended([], flags)
            if amended.is_proved_by(result := amended.check()):
                return Suggestion(
                    kind="flags",
                    condition="; ".join(lines := list(_lines(flags, subject))),
                    meaning=_meaning(flags),
                    advice="change these ops",
                    lines=tuple(lines),
                    result=result,
                )
    return None


def _sets_of(pool: Sequence[Flag]) -> Iterator[Sequence[Flag]]:
    yield from islice([*combinations(pool, 1), *combinations(pool, 2)], _MOST_SMALL_SETS)
    if len(pool) > 2:
        yield pool


def _holds(subject: Subject, flags: Sequence[Flag]) -> bool:
    for case in range(len(subject.rewrites)):
        if subject.check(case, [], flags).verdict not in (Verdict.PROVED, Verdict.VACUOUS):
            return False
    return not _gives_only_poison(subject, flags)


def _gives_only_poison(subject: Subject, flags: Sequence[Flag]) -> bool:
    """Such a source is refined by anything, so its flags mend nothing."""
    rewrite = with_flags(subject.rewrites[-1], flags)
    target = rewrite.function("tgt")
    end = target.regions[0].blocks[-1].operations[-1]
    if not end.operands or any(isinstance(v.type, TensorType | MemRefType) for v in end.operands):
        return False
    results = tuple(Value(f"%poison{n}", value.type) for n, value in enumerate(end.operands))
    ops = [Operation("ub.poison", results=(result,)) for result in results]
    block = Block(target.body.arguments, (*ops, evolve(end, operands=results)))
    module = rewrite.replacing(target, evolve(target, regions=(Region((block,)),))).module
    return check_module(module, subject.spec.directives.options).verdict is Verdict.PROVED


def _meaning(flags: Sequence[Flag]) -> str:
    return " and ".join(dict.fromkeys(f"{'no ' * (not f.is_wanted)}{f.word}" for f in flags))


def _fixed_words(place: Flag, subject: Subject) -> list[str]:
    """Those that the op has in every instance. A pattern matches the whole attribute."""
    ops = [op for r in subject.rewrites for op in r.function("src").walk() if place.is_on(op)]
    return sorted(frozenset.intersection(*[words_of(op, place.attribute) for op in ops]) - {"none"})


def _lines(flags: Sequence[Flag], subject: Subject) -> Iterator[str]:
    words: dict[Flag, list[str]] = {}
    for flag in flags:
        words.setdefault(evolve(flag, word=""), []).append(flag.word)
    for place, found in words.items():
        listed, name = ", ".join(found), FLAGS[place.attribute][0]
        spelt = f"{name.partition('.')[2]}<{listed}>" if name else listed
        change = f"add {spelt} to" if place.is_wanted else f"drop {listed} from"
        if isinstance(subject, PatternSubject) and place.is_wanted:
            listed = ", ".join(dict.fromkeys([*_fixed_words(place, subject), *found]))
            change = f"match only {place.attribute} = {f'#{name}<{listed}>' if name else 'unit'} on"
        yield f"line {place.line}: {change} {place.op}"
        if place.is_wanted and "nnan" in found and "ninf" not in found:
            yield "ninf is not needed as well: nnan also rules out a result that is NaN"
