"""Results in numbers, and in groups that have the same to say."""

from collections import Counter
from collections.abc import Iterable, Sequence

from mlir_prove.checker.results import Result, Verdict


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def tally(results: Iterable[Result]) -> str:
    """How many have each verdict, from the best down."""
    counts = Counter(result.verdict for result in results)
    return ", ".join(f"{counts[v]} {v}" for v in reversed(Verdict) if counts[v])


def totals(results: Sequence[Result]) -> str:
    marks = {
        "unchanged by the pass": sum(result.unchanged for result in results),
        "in the baseline": sum(result.known for result in results),
    }
    aside = ", ".join(f"{count} {mark}" for mark, count in marks.items() if count)
    return f"{counted(len(results), 'function')}: {tally(results)}" + (
        f" ({aside})" if aside else ""
    )


def alike(results: Iterable[Result]) -> list[list[Result]]:
    """Groups with one message each, the largest first, whatever their lines and counts of runs."""
    groups: dict[object, list[Result]] = {}
    for r in results:
        limits = () if r.verdict is Verdict.TESTED else r.limits
        message = r.verdict, r.unsupported or r.reason, limits, r.assumptions, r.notes
        groups.setdefault(message, []).append(r)
    return sorted(groups.values(), key=len, reverse=True)
