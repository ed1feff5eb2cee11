"""A precondition that makes a refuted spec hold."""

from attrs import frozen

from mlir_prove.checker.results import Result


@frozen(kw_only=True)
class Suggestion:
    """`lines` are ready to paste as `advice` says, and `result` is the verdict once they are."""

    condition: str
    meaning: str
    advice: str
    lines: tuple[str, ...]
    result: Result
    example: str | None
    needs_tiny_extents: bool
