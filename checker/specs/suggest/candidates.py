"""The simple conditions that the search chooses among."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, permutations

from attrs import evolve, frozen

from mlir_prove.checker.rules.errors import RuleError
from mlir_prove.checker.rules.expressions import Expression, apply, number
from mlir_prove.checker.rules.scope import Scope
from mlir_prove.checker.specs.suggest.vocabulary import Vocabulary, Window

# Among more quantities of one length, conditions on three of them would swamp the rest.
_MOST_FOR_TRIPLES = 8
_MOST_FOR_PAIRS = 24

_ZERO, _ONE = number(0), number(1)

# A quantity's number of entries in each scope; `None` for a single number.
Lengths = tuple[int | None, ...]


@frozen
class Candidate:
    condition: Expression
    meaning: str | None = None


def candidates(vocabulary: Vocabulary, scopes: Sequence[Scope]) -> list[Candidate]:
    """Each has a meaning in all of `scopes`. Of two that say the same, the first reads better."""
    groups: dict[Lengths, list[Expression]] = {}
    for quantity in vocabulary.quantities:
        if lengths := lengths_of(quantity, scopes):
            groups.setdefault(lengths, []).append(quantity)
    found: list[Candidate] = []
    for lengths, group in groups.items():
        found += _comparisons(group[:_MOST_FOR_PAIRS], vocabulary, is_list=lengths[0] is not None)
    for quantity in vocabulary.integers[:_MOST_FOR_TRIPLES]:
        found += [
            c for c in _ranges(quantity, vocabulary.numbers) if lengths_of(c.condition, scopes)
        ]
    for first, second in combinations(vocabulary.windows, 2):
        found += _disjointness(first, second, scopes)
    return sorted(found, key=lambda candidate: candidate.condition.length)


def lengths_of(expression: Expression, scopes: Sequence[Scope]) -> Lengths:
    """Empty unless `expression` has a meaning in every scope."""
    try:
        spelt = [scope.scalars(expression) for scope in scopes]
    except RuleError:
        return ()
    return tuple(len(entries) if isinstance(entries, list) else None for entries in spelt)


def _comparisons(
    group: list[Expression], vocabulary: Vocabulary, is_list: bool
) -> Iterator[Candidate]:
    def somewhere(condition: Expression) -> Expression:
        return apply("any", condition) if is_list else condition

    roles = vocabulary.roles
    for a in group:
        role = roles.get(a)
        subject = f"the {role}s are" if is_list else f"the {role} is"
        if a.operator == "offset":
            subject = f"the offset of {a.operands[0]} is"
        yield from (Candidate(apply("==", a, n), role and f"{subject} {n}") for n in (_ZERO, _ONE))
        yield from (Candidate(apply(r, a, n)) for r in (">=", "<=") for n in (_ZERO, _ONE))
        yield Candidate(apply("!=", a, _ZERO))
        yield Candidate(somewhere(apply("==", a, _ZERO)))
    for a, b in combinations(group, 2):
        role = roles.get(a) if roles.get(a) == roles.get(b) else None
        yield Candidate(apply("==", a, b), role and f"the {role}s are equal")
        yield Candidate(somewhere(apply("!=", a, b)))
    for a, b in permutations(group, 2):
        yield from (Candidate(apply(relation, a, b)) for relation in ("<=", "<"))
        yield Candidate(apply("==", apply("mod", a, b), _ZERO))
    ends = [(window.offsets, window.sizes) for window in vocabulary.windows]
    for a, b in combinations(group, 2):
        if len(group) <= _MOST_FOR_TRIPLES or (a, b) in ends or (b, a) in ends:
            for c in [other for other in group if other not in (a, b)]:
                yield from (Candidate(apply(r, apply("+", a, b), c)) for r in ("<=", "=="))
                yield Candidate(apply("==", apply("*", a, b), c))


def _ranges(a: Expression, numbers: Sequence[int]) -> Iterator[Candidate]:
    """Those that follow the type come first, as they suit each type of a rule."""
    unsigned = apply("unsigned", a)
    yield Candidate(apply("power_of_two", unsigned), f"{a} is a power of two")
    yield Candidate(apply("power_of_two", a), f"{a} is a positive power of two")
    yield Candidate(apply("<", unsigned, apply("width", a)), f"{a} is below its width")
    yield from (Candidate(apply("!=", a, apply(end, a))) for end in ("lowest", "highest"))
    yield from (Candidate(apply(relation, a, _ZERO)) for relation in ("<", ">"))
    yield Candidate(apply("!=", a, number(-1)))
    for n in [n for n in numbers if n not in (0, 1)]:
        yield from (Candidate(apply(r, a, number(n))) for r in ("<", "<=", ">=", ">", "!="))
        if n > 0:
            between = apply("and", apply(">=", a, _ZERO), apply("<", a, number(n)))
            yield Candidate(between)
            yield Candidate(apply("==", apply("mod", a, number(n)), _ZERO))
        if -n in numbers and n > 0:
            yield Candidate(apply("and", apply(">=", a, number(-n)), apply("<", a, number(n))))


def _disjointness(first: Window, second: Window, scopes: Sequence[Scope]) -> Iterator[Candidate]:
    def disjoint(first: Window, second: Window) -> list[Expression]:
        apart = _apart(first, second)
        lengths = lengths_of(apart, scopes)
        return [apart if lengths[0] is None else apply("any", apart)] if lengths else []

    meaning = "the windows are disjoint"
    yield from (Candidate(condition, meaning) for condition in disjoint(first, second))
    # With unknown strides that condition is not linear, and the solver may fail on it.
    strides = dict.fromkeys(w.strides for w in (first, second) if w.strides != _ONE)
    for condition in disjoint(evolve(first, strides=_ONE), evolve(second, strides=_ONE)):
        whole = reduce(partial(apply, "and"), [*[apply("==", s, _ONE) for s in strides], condition])
        if strides and all(lengths_of(stride, scopes) for stride in strides):
            yield Candidate(whole, f"the strides are 1 and {meaning}")


def _apart(first: Window, second: Window) -> Expression:
    """Along each axis, whether one window ends before the other starts."""
    (start, end), (other_start, other_end) = _span(first), _span(second)
    return apply("or", apply("<=", end, other_start), apply("<=", other_end, start))


def _span(window: Window) -> tuple[Expression, Expression]:
    first = window.offsets
    if window.strides == _ONE:
        return first, window.sizes if first == _ZERO else apply("+", first, window.sizes)
    last = apply("+", first, apply("*", apply("-", window.sizes, _ONE), window.strides))
    return apply("min", first, last), apply("+", apply("max", first, last), _ONE)
