"""Reports that go to files."""

from argparse import Namespace, _ArgumentGroup
from collections.abc import Sequence
from pathlib import Path

from mlir_prove.checker.results import Report
from mlir_prove.checker.storage import saving


def add_flags(group: _ArgumentGroup) -> None:
    add = group.add_argument
    add("--html", type=Path, metavar="FILE", help="also write the report as one page")
    add("--reproducer", type=Path, metavar="FOLDER", help="save each counterexample, ready to run")


def write(report: Report, arguments: Namespace, inputs: Sequence[Path] = ()) -> None:
    if arguments.html:
        from mlir_prove.checker.reports.html import page

        with saving(arguments.html):
            arguments.html.parent.mkdir(parents=True, exist_ok=True)
            arguments.html.write_text(page(report), encoding="utf-8", errors="backslashreplace")
    if arguments.reproducer:
        from mlir_prove.checker.reports.reproducers import save

        with saving(arguments.reproducer):
            save(report, arguments.reproducer, inputs)
