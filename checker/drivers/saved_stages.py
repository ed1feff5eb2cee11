"""Saving the IR after each pass, in custom form."""

import re
from collections.abc import Iterable
from pathlib import Path

from mlir_prove.checker.drivers.custom_form import custom_form
from mlir_prove.checker.drivers.trace import Snapshot, Trace
from mlir_prove.checker.storage import replace_file, saving

_LONGEST_NAME = 100


def at_risk(folder: Path) -> list[Path]:
    """The files that saving may replace. Which it does is known only once the tool has run."""
    return [*folder.glob("[0-9][0-9]*-*.mlir"), *folder.glob("chunk-*/[0-9][0-9]*-*.mlir")]


def save_stages(folder: Path, chunk: int | None, trace: Trace, findings: Iterable[object]) -> None:
    """`chunk` is the number of the trace's input, if the file has several."""
    folder = folder if chunk is None else folder / f"chunk-{chunk}"
    printed: dict[str, str] = {}
    for found in findings:
        if isinstance(found, Snapshot):
            generic = found.text.text
            printed[generic] = printed.get(generic) or custom_form(generic, trace)
            name = re.sub(r"[^\w.-]+", "_", found.name.strip("<>"))[:_LONGEST_NAME]
            with saving(folder):
                replace_file(folder / f"{found.step:02}-{name}.mlir", printed[generic])
