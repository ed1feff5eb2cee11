"""A spec, whichever kind of file it came from."""

from collections.abc import Hashable
from typing import Protocol

from mlir_prove.checker.results import Result
from mlir_prove.checker.specs.directives import Directives
from mlir_prove.ir.errors import Position


class Spec(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def position(self) -> Position: ...

    @property
    def directives(self) -> Directives: ...

    @property
    def content(self) -> Hashable:
        """Equal for specs that say the same, wherever they stand in the file."""

    @property
    def basis(self) -> str:
        """All the text that its verdict may depend on, or quote."""

    @property
    def most_checks(self) -> int:
        """So many times `--timeout` is enough for `check`."""

    def check(self) -> Result:
        """Raises `InputError` if the source is not valid."""

    def is_proved_by(self, result: Result) -> bool:
        """Whether `result` is as good as this kind of spec can get."""
