"""The Python entry points. Plugins are loaded only in workers, which end with the call."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from mlir_prove.checker.api.results import Results, results_of

if TYPE_CHECKING:
    from mlir_prove.checker.modules import Text
    from mlir_prove.checker.options import Options

Input = str | os.PathLike[str]


class Flags(TypedDict, total=False):
    """The checking flags of the commands."""

    timeout: float
    engine: Literal["auto", "smt", "numpy"]
    seed: int
    assume: Iterable[str]
    check: Iterable[str]
    strict_float: bool
    plugins: Input | Iterable[Input]


def check(
    before: Input, after: Input, *, function: str | None = None, **flags: Unpack[Flags]
) -> Results:
    """Checks that each function of `after` refines its namesake in `before`.

    Each is MLIR text or a path; a string is text if it holds a `{` or a line break. Raises
    `InputError` if an input cannot be read, `before` is invalid, or there is nothing to check.
    """
    from mlir_prove.checker.api import running

    texts = _text(before, "<before>"), _text(after, "<after>")
    return results_of(running.check(*texts, _options(flags), function))


def opt(
    input: Input,
    passes: str | Sequence[str],
    *,
    tool: Input | None = None,
    tool_timeout: float = 60,
    function: str | None = None,
    **flags: Unpack[Flags],
) -> Results:
    """Runs `mlir-opt`, or `tool`, on text or a path, and checks each pass and the whole.

    `passes` are the tool's flags: a list, or a string that is split as a shell would. Raises
    `InputError` as `check` does, `ValueError` if there is no such tool, and `RuntimeError` if
    it fails.
    """
    import shlex

    from mlir_prove.checker.api import running

    words = shlex.split(passes) if isinstance(passes, str) else list(passes)
    binary = None if tool is None else os.fspath(tool)
    text, options = _text(input, "<input>"), _options(flags)
    return results_of(running.opt(text, words, binary, tool_timeout, options, function))


def spec(*paths: Input, function: str | None = None, **flags: Unpack[Flags]) -> Results:
    """Checks spec files, or folders of them. Raises `InputError` if one cannot be read."""
    from mlir_prove.checker.api.specs import check_specs

    if not paths:
        raise TypeError("spec() needs the path of a file or a folder")
    return check_specs([Path(path) for path in paths], _options(flags), function)


def _text(given: Input, name: str) -> "Text":
    from mlir_prove.checker.modules import Text

    is_text = isinstance(given, str) and (not given or "{" in given or "\n" in given)
    return Text(str(given), name) if is_text else Text.read(Path(given), abridged=True)


def _options(flags: Flags) -> "Options":
    from mlir_prove.checker.options import Options

    for name in sorted(flags.keys() - Flags.__optional_keys__):
        raise TypeError(f"unexpected keyword argument '{name}'")
    assume, checks, plugins = (flags.get(name, ()) for name in ("assume", "check", "plugins"))
    lists: dict[str, Any] = {
        "assume": _several(assume),
        "check": _several(checks),
        "plugins": tuple(map(Path, _several(plugins))),
    }
    return Options(**{**flags, **lists})


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)
