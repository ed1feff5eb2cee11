"""The Python entry point."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from checker.results import Result


def check(
    before: str | os.PathLike[str],
    after: str | os.PathLike[str],
    *,
    function: str | None = None,
    timeout: float = 10,
    engine: Literal["auto", "smt", "numpy"] = "auto",
    seed: int = 0,
    assume: Iterable[str] = (),
    check: Iterable[str] = (),
    strict_float: bool = False,
) -> list[Result]:
    """Checks that each function of `after` refines its namesake in `before`.

    Each is MLIR text or a path; a string is text if it holds a `{` or a line break. The options
    are the command's. Raises `ir.InputError` if an input cannot be read, if `before` is invalid,
    or if there is nothing to check.
    """
    from checker.modules import Text, check_texts
    from checker.options import Options

    def loaded(given: str | os.PathLike[str], name: str) -> Text:
        is_text = isinstance(given, str) and (not given or "{" in given or "\n" in given)
        return Text(str(given), name) if is_text else Text.read(Path(given))

    options = Options(
        timeout=timeout,
        engine=engine,
        seed=seed,
        assume=frozenset([assume] if isinstance(assume, str) else assume),
        check=frozenset([check] if isinstance(check, str) else check),
        strict_float=strict_float,
    )
    return check_texts(loaded(before, "<before>"), loaded(after, "<after>"), options, function)
