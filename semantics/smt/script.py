"""An SMT-LIB script under construction, and how exactly it reads terms."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mlir_prove.semantics.terms.node import Term

# Gives the SMT-LIB expression for a term.
Writer = Callable[[Term], str]


class Precision(NamedTuple):
    """What a script leaves uninterpreted. Leaving more out is faster, and never proves more.

    `linear` hides products of unknowns, and both it and `nonlinear` hide bit operations.
    `ordered` floats have their comparisons and signs, but no arithmetic.
    """

    integers: Literal["linear", "nonlinear", "bits"] = "linear"
    floats: Literal["opaque", "ordered", "exact"] = "opaque"


class Script:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.is_exact = True
        # The size of its multipliers and dividers, which Z3 builds without counting its steps.
        self.gates = 0
        self._declared: dict[object, str] = {}

    def define(self, sort: str, text: str) -> str:
        name = f"t{len(self.lines)}"
        self.lines.append(f"(define-fun {name} () {sort} {text})")
        return name

    def state(self, text: str) -> None:
        self.lines.append(f"(assert {text})")

    def declare_sort(self, name: str) -> str:
        if name not in self._declared:
            self._declared[name] = name
            self.lines.append(f"(declare-sort {name} 0)")
        return name

    def call(self, function: object, sort: str, operands: list[tuple[str, str]]) -> str:
        """Applies the uninterpreted function known by `function` to `(sort, text)` operands."""
        domain = " ".join([operand_sort for operand_sort, _ in operands])
        name = self._declared.get((function, domain, sort))
        if name is None:
            name = self._declared[function, domain, sort] = f"u{len(self._declared)}"
            self.lines.append(f"(declare-fun {name} ({domain}) {sort})")
        if not operands:
            return name
        return f"({name} {' '.join([text for _, text in operands])})"


def numeral(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"
