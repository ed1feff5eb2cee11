"""Puts questions to Z3, each as a standard SMT-LIB script that stands alone."""

import math
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal

from attrs import field, frozen

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.errors import Deadline
from mlir_prove.semantics.smt.encoder import Encoder
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.node import BOOL, FALSE, INT, TRUE, Term, boolean, integer

_SPECIAL_FLOATS = {"+zero": 0.0, "-zero": -0.0, "+oo": math.inf, "-oo": -math.inf, "NaN": math.nan}
# Z3's default for floats mixed with functions is its lazy theory, which is ten times slower.
_BIT_BLAST = (
    "(check-sat-using (then simplify propagate-values solve-eqs fpa2bv simplify ackermannize_bv"
    " (cond is-qfbv (then simplify max-bv-sharing bit-blast sat) (then simplify bit-blast smt))))"
)
_SIMPLIFY_THEN_SEARCH = "(check-sat-using (then simplify propagate-values solve-eqs smt))"


@frozen
class Answer:
    """`values` gives constants for the terms asked for. They are a true model if `is_exact`."""

    status: Literal["sat", "unsat", "unknown"]
    values: dict[Term, Term] = field(factory=dict)
    is_exact: bool = False


class Solver:
    """`on_proof` is given the script of each question that Z3 finds unsatisfiable."""

    def __init__(self, on_proof: Callable[[str], None] | None = None) -> None:
        self._on_proof = on_proof
        self._is_used = False

    def check(
        self,
        formulas: Sequence[Term],
        precision: Precision,
        deadline: Deadline,
        *,
        wanted: Sequence[Term] = (),
        effort: int = 0,
    ) -> Answer:
        """`effort` caps Z3's own count of steps, which does not depend on the machine's load."""
        if FALSE in formulas:
            return Answer("unsat")
        if deadline.remaining <= 0:
            return Answer("unknown")
        encoder = Encoder(precision, [formula for formula in formulas if formula is not TRUE])
        wanted = [t for t in wanted if t.sort in (INT, BOOL) or encoder.floats.is_ieee(t.sort)]
        names = [encoder.text(term) for term in wanted]
        script = "\n".join(encoder.script.lines)
        milliseconds = max(1, int(min(deadline.remaining * 1000, 2**31)))
        limits = f"(set-option :timeout {milliseconds})(set-option :rlimit {effort})"
        self._run("(push)")
        try:
            self._run(script)
            status = self._search(limits + _search_command(precision))
            if status == "unsat":
                if self._on_proof:
                    self._on_proof(f"(set-logic ALL)\n{script}\n(check-sat)\n")
                return Answer("unsat")
            if status != "sat":
                return Answer("unknown")
            pairs = _parse(self._run(f"(get-value ({' '.join(names)}))"))[0] if names else []
        finally:
            self._run("(set-option :timeout 0)(set-option :rlimit 0)(pop)")
        values = {term: _constant(term, pair[1]) for term, pair in zip(wanted, pairs, strict=True)}
        return Answer("sat", values, encoder.script.is_exact)

    def _search(self, command: str) -> str:
        import z3

        try:
            return self._run(command).strip()
        except z3.Z3Exception:
            # Z3 reports some of its limits as errors, and is then best started afresh.
            _context.cache_clear()
            self._run("(push)")
            return "unknown"

    def _run(self, commands: str) -> str:
        import z3

        if not self._is_used:
            # Earlier checks in this process must not steer this one's search.
            self._is_used = True
            commands = "(reset)" + commands
        return str(z3.Z3_eval_smtlib2_string(_context().ref(), commands))


@cache
def _context() -> Any:
    import z3

    return z3.Context()


def _search_command(precision: Precision) -> str:
    if precision.integers == "bits" or precision.floats != "opaque":
        return _BIT_BLAST
    return "(check-sat)" if precision.integers == "linear" else _SIMPLIFY_THEN_SEARCH


def _parse(text: str) -> list[Any]:
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        elif token == ")":
            finished = stack.pop()
            stack[-1].append(finished)
        else:
            stack[-1].append(token)
    return stack[0]


def _binary(literal: str) -> str:
    digits = literal[2:]
    return digits if literal[1] == "b" else f"{int(digits, 16):0{4 * len(digits)}b}"


def _constant(term: Term, value: Any) -> Term:
    if term.sort == BOOL:
        return boolean(value == "true")
    if term.sort in FORMATS:
        if value[0] == "fp":
            return floats.from_bits(int("".join(map(_binary, value[1:])), 2), term.sort)
        return floats.number(_SPECIAL_FLOATS.get(value[1], 0.0), term.sort)
    if isinstance(value, str) and value.startswith("#"):
        bits = _binary(value)
        return integer(int(bits, 2) - (int(bits[0]) << len(bits)))
    if isinstance(value, str):
        return integer(int(value))
    # Z3 may leave a value that does not matter as an expression.
    return integer(-int(value[1]) if value[0] == "-" and isinstance(value[1], str) else 0)
