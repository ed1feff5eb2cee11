"""The Python entry point."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Literal

from mlir_prove.checker.results import Problem, Result
from mlir_prove.ir.errors import InputError, Position, Source
from mlir_prove.ir.limits import long_integers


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
    are the command's. Raises `InputError` if an input cannot be read, if `before` is invalid,
    or if there is nothing to check.
    """
    from mlir_prove.checker.batch.checks import Comparison, FunctionCheck, Settings, forget_modules
    from mlir_prove.checker.batch.pool import run_jobs
    from mlir_prove.checker.modules import Text
    from mlir_prove.checker.options import Options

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
    texts = loaded(before, "<before>"), loaded(after, "<after>")
    comparison = Comparison(*texts, Settings(options, function))
    # Loaded here, the engines are ready for the worker of every later call.
    import_module("mlir_prove.checker.functions")
    try:
        with long_integers():
            checks = [FunctionCheck(comparison, label) for label in comparison.labels()]
        findings = [found for (found,) in run_jobs(checks)]
    finally:
        forget_modules()
    for found in findings:
        if isinstance(found, Problem):
            position = Position(Source(found.file, ""), found.line or 1, found.column or 1)
            raise InputError(found.message, position)
    return findings
