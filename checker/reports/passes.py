"""The table of a pipeline's passes, with the verdict on each and the time that it took."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from mlir_prove.checker.reports.counts import tally
from mlir_prove.checker.reports.lines import Line, style_of
from mlir_prove.checker.results import Report, Result

# The numbers of a first and a last pass, and a name.
_Row = tuple[int, int, str]


def table(report: Report) -> Iterator[Line]:
    """The passes in order, and then the verdicts that cover several."""
    rows: dict[_Row, list[Result]] = {(step, step, name): [] for step, name in report.passes}
    for result in report.results:
        if result.steps and result.pass_name:
            rows.setdefault((*result.steps, result.pass_name), []).append(result)
    numbers = {row: _range(row[0], row[1]) for row in rows}
    left = max(map(len, numbers.values()))
    middle = max(len(name) for name in ("pass", *[name for _, _, name in rows]))
    yield [(f"{'#':>{left}}  {'pass':{middle}}  {'time':>8}  verdict", "bold")]
    for row, results in rows.items():
        seconds = sum(result.seconds for result in results)
        yield [f"{numbers[row]:>{left}}  {row[2]:{middle}}  {seconds:6.2f} s  ", *_verdict(results)]
    yield []


def _verdict(results: Sequence[Result]) -> Line:
    if not results:
        return ["nothing to check"]
    worst = min((result.verdict for result in results), key=lambda verdict: verdict.strength)
    unchanged = sum(result.unchanged for result in results)
    aside = "unchanged" if unchanged == len(results) else f"{unchanged} unchanged"
    words = worst if len(results) == 1 else tally(results)
    return [(words, style_of(worst)), f" ({aside})" if unchanged else ""]


def passes_of(results: Sequence[Result]) -> str:
    """The rows that hold these results, as in `passes 1-3, 7, <pipeline>`."""
    single = sorted({r.steps[0] for r in results if r.steps and r.steps[0] == r.steps[1]})
    runs = [[n for _, n in run] for _, run in groupby(enumerate(single), lambda p: p[1] - p[0])]
    numbers = ", ".join(_range(run[0], run[-1]) for run in runs)
    parts = [f"pass{'es' * (len(single) > 1)} {numbers}"] if single else []
    parts += [r.pass_name or "the input" for r in results if not r.steps or r.steps[0] < r.steps[1]]
    return ", ".join(dict.fromkeys(parts))


def _range(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"
