"""What the user asked of a check."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal

from attrs import field, frozen, validators

IDENTITY_LAYOUT = "identity-layout"
ASSUMPTIONS = (IDENTITY_LAYOUT, "no-alias", "no-poison", "non-empty", "outs-fully-written")
CHECKS = ("destinations", "leaks")
ENGINES = ("auto", "smt", "numpy")


def _words(words: Iterable[str]) -> frozenset[str]:
    return frozenset(words)


def _among(choices: tuple[str, ...]) -> Callable[..., Any]:
    return validators.deep_iterable(validators.in_(choices))


@frozen(kw_only=True)
class Options:
    """`timeout` is in seconds for each function."""

    timeout: float = field(default=10, validator=validators.gt(0))
    engine: Literal["auto", "smt", "numpy"] = field(
        default="auto", validator=validators.in_(ENGINES)
    )
    seed: int = 0
    assume: frozenset[str] = field(default=(), converter=_words, validator=_among(ASSUMPTIONS))
    check: frozenset[str] = field(default=(), converter=_words, validator=_among(CHECKS))
    strict_float: bool = False
    dump_smt: Path | None = None
    plugins: tuple[Path, ...] = ()
