"""The report as one page that needs nothing else."""

import difflib
from collections import Counter

from jinja2 import Environment, PackageLoader, StrictUndefined

from mlir_prove.checker.counterexample.data import Counterexample, View
from mlir_prove.checker.reports import explanation
from mlir_prove.checker.reports.counts import totals
from mlir_prove.checker.results import Report, Result

_MOST_LINES = 2000
_LONGEST_LINE = 400


def page(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("mlir_prove.checker.reports", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    results = sorted(report.results, key=lambda result: result.verdict.strength)
    return environment.get_template("page.html.jinja").render(
        report=report,
        results=results,
        counts=Counter(result.verdict for result in results),
        totals=totals(results),
        diff=_diff,
        views_in=_views_in,
        explanation=explanation,
    )


def _diff(result: Result) -> list[str]:
    texts = [result.ir_before, result.ir_after]
    if result.counterexample is not None and not all(texts):
        texts = [result.counterexample.code.before, result.counterexample.code.after]
    old, new = [[line[:_LONGEST_LINE] for line in (text or "").splitlines()] for text in texts]
    return list(difflib.unified_diff(old, new, lineterm="", n=20))[3:_MOST_LINES]


def _views_in(found: Counterexample, buffer: str) -> list[tuple[str, View]]:
    views = [(given.name, given.view) for given in found.inputs if given.view]
    views += [(f"{view.name}, {side}", view) for side, view in found.views.present()]
    return [(label, view) for label, view in views if view.buffer == buffer]
