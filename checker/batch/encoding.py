"""Results as JSON text and back."""

from collections.abc import Sequence

import attrs
from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from mlir_prove.checker.counterexample.data import Counterexample
from mlir_prove.checker.results import Result

attrs.resolve_types(Result, localns={"Counterexample": Counterexample})
_CONVERTER = make_converter()


def encoded(results: Sequence[Result]) -> str:
    return _CONVERTER.dumps(list(results), list[Result])


def decoded(text: str) -> list[Result]:
    """Raises `ValueError` for anything that `encoded` would not write."""
    try:
        return _CONVERTER.loads(text, list[Result])
    except BaseValidationError as error:
        raise ValueError("not a list of results") from error
