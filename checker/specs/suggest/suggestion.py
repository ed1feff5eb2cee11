"""A change that makes a refuted spec hold."""

from typing import Literal

from attrs import frozen

from mlir_prove.checker.results import Result


@frozen(kw_only=True)
class Suggestion:
    """`lines` are ready to use as `advice` says, and `result` is the verdict once they are."""

    kind: Literal["precondition", "flags"] = "precondition"
    condition: str
    meaning: str
    advice: str
    lines: tuple[str, ...]
    result: Result
    example: str | None = None
    needs_tiny_extents: bool = False
