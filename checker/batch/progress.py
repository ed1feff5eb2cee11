"""A progress bar, for runs on a terminal that take a while."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mlir_prove.checker.batch.jobs import Ledger

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


@contextlib.contextmanager
def progress(ledger: Ledger) -> Iterator[Callable[[], None]]:
    """Yields the function that redraws the bar."""
    due = time.monotonic() + _QUIET_SECONDS
    bar: Progress | None = None

    def tick() -> None:
        nonlocal bar, due
        if time.monotonic() < due or not sys.stderr.isatty():
            return
        due = time.monotonic() + _REDRAW_SECONDS
        bar = bar or stack.enter_context(_bar(len(ledger.jobs)))
        bar.update(bar.task_ids[0], completed=ledger.finished, refresh=True)

    with contextlib.ExitStack() as stack:
        yield tick


def _bar(total: int) -> "Progress":
    from rich import progress
    from rich.console import Console

    # Refreshing by itself would take a thread, and this process forks.
    bar = progress.Progress(
        "checking",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("checking", total=total)
    return bar
