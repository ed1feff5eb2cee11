"""What the results of traces add up to: guilty passes, and the ops that stood in the way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from attrs import evolve

from mlir_prove.checker.results import Result

_RANKED_OPS = 15


def first_guilty_only(findings: Iterable[object]) -> Iterator[object]:
    """Of one trace's failures, only each function's first keeps the IR around it."""
    blamed = set()
    for found in findings:
        if isinstance(found, Result) and found.verdict.is_failure:
            if found.function in blamed:
                found = evolve(found, ir_before=None, ir_after=None)
            blamed.add(found.function)
        yield found


def guilty_passes(findings: Iterable[object]) -> list[str]:
    return [
        f"first guilty pass for @{found.function} ({found.before}:{found.line}): {found.pass_name}"
        for found in findings
        if isinstance(found, Result) and found.ir_before is not None
    ]


def ranked_obstacles(findings: Iterable[object]) -> list[str]:
    """Counts a function once however many passes changed it, and not at all if none did."""
    blocked = defaultdict(set)
    for found in findings:
        if isinstance(found, Result) and found.unsupported and not found.unchanged:
            blocked[found.unsupported].add((found.before, found.line, found.function))
    ranked = sorted(blocked.items(), key=lambda item: (-len(item[1]), item[0]))
    lines = [f"{len(functions):6}  {subject}" for subject, functions in ranked[:_RANKED_OPS]]
    if len(ranked) > _RANKED_OPS:
        lines.append(f"        and {len(ranked) - _RANKED_OPS} more")
    return ["unsupported, by the number of changed functions blocked:", *lines] if lines else []
