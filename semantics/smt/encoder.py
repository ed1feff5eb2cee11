"""Writes terms as SMT-LIB. Integers and floats each have a reading of their own."""

from mlir_prove.semantics.smt.bitvectors import BitVectors
from mlir_prove.semantics.smt.floats import Floats
from mlir_prove.semantics.smt.integers import Integers
from mlir_prove.semantics.smt.script import Precision, Script
from mlir_prove.semantics.smt.tables import lookup
from mlir_prove.semantics.terms import complexes
from mlir_prove.semantics.terms.binders import BINDERS
from mlir_prove.semantics.terms.floats import COMMUTATIVE
from mlir_prove.semantics.terms.node import BOOL, INT, TRUE, Term, walk

_ARRAYS = ("input", "table", "state")
_SYMMETRIC = COMMUTATIVE | {"bit_and", "bit_or", "bit_xor"}
_CONNECTIVES = ("not", "and", "or")

# A larger table is an unknown function, equal only to itself.
_LARGEST_TABLE = 1024


class Encoder:
    def __init__(self, precision: Precision, formulas: list[Term]) -> None:
        self.script = Script()
        writers = self.script, self.text, self.uninterpreted
        bits = (
            BitVectors(self.script, self.text, formulas) if precision.integers == "bits" else None
        )
        self.integers = bits or Integers(*writers, linear=precision.integers == "linear")
        self.floats = Floats(*writers, precision, bits)
        self._texts: dict[Term, str] = {}
        for formula in formulas:
            self.script.state(self.text(formula))

    def sort(self, term: Term) -> str:
        if term.sort == BOOL:
            return "Bool"
        return self.integers.sort(term) if term.sort == INT else self.floats.sort(term.sort)

    def text(self, term: Term) -> str:
        found = self._texts.get(term)
        if found is None:
            found = self._expression(term)
            if found[0] == "(" and term.op != "const":
                found = self.script.define(self.sort(term), found)
            self._texts[term] = found
            if term.sort == INT:
                self.integers.constrain(term, found)
            for fact in complexes.definition(term) if term.op == "complex" else ():
                self.script.state(self.text(fact))
        return found

    def has(self, term: Term) -> bool:
        return term in self._texts

    def _expression(self, term: Term) -> str:
        op, args = term.op, term.args
        if op == "const" and term.sort == BOOL:
            return "true" if term is TRUE else "false"
        if op in _CONNECTIVES:
            return f"({op} {' '.join([self.text(arg) for arg in args])})"
        if op == "equal":
            return f"(= {self.text(args[0])} {self.text(args[1])})"
        if op == "ite":
            then, otherwise = self._like(term, args[1]), self._like(term, args[2])
            return f"(ite {self.text(args[0])} {then} {otherwise})"
        if op == "variable":
            return self.script.call(term, self.sort(term), [])
        if op == "read":
            return self._read(term)
        if op in BINDERS:
            return self.uninterpreted(term)
        if term.sort not in (INT, BOOL) or (args and args[0].sort not in (INT, BOOL)):
            return self.floats.expression(term)
        return self.integers.expression(term)

    def _like(self, whole: Term, part: Term) -> str:
        return self.integers.like(whole, part) if part.sort == INT else self.text(part)

    def _operand(self, term: Term) -> tuple[str, str]:
        if term.sort == INT:
            return self.integers.operand(term)
        return self.sort(term), self.text(term)

    def uninterpreted(self, term: Term) -> str:
        """The operation of `term` as an unknown function of its operands."""
        self.script.is_exact &= term.op == "read" and term.args[0].op == "input"
        function = (term.op, term.data, *[arg for arg in term.args if arg.op in _ARRAYS])
        operands = [self._operand(arg) for arg in term.args if arg.op not in _ARRAYS]
        text = self.script.call(function, self.sort(term), operands)
        if term.op in _SYMMETRIC:
            swapped = self.script.call(function, self.sort(term), operands[::-1])
            self.script.state(f"(= {text} {swapped})")
        return text

    def _read(self, term: Term) -> str:
        array, *index = term.args
        if array.op != "table":
            return self.uninterpreted(term)
        chosen = lookup(array, index, _LARGEST_TABLE)
        # The elements of some tables stay reads.
        if chosen is None or chosen is term:
            return self.uninterpreted(term)
        return self._like(term, chosen)


def operations(formulas: list[Term]) -> set[str]:
    """The operations in `formulas`, with `nonlinear` for products and quotients of unknowns."""
    found = set()
    for term in walk(formulas):
        found.add(term.op)
        if term.op == "product" or (term.op in ("div", "mod") and not term.args[1].is_constant):
            found.add("nonlinear")
        if term.sort not in (INT, BOOL):
            found.add("float")
    return found
