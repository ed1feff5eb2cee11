"""Puts questions to Z3, each as a standard SMT-LIB script that stands alone."""

import math
import re
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.budget import METER, SECOND, Budget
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
_SEARCHES = {
    "linear": "(check-sat)",
    "nonlinear": "(check-sat-using (then simplify propagate-values solve-eqs smt))",
    "bits": _BIT_BLAST,
}

_WORK_FOR_A_QUESTION = 400_000
_WORK_TO_WRITE_A_LINE = 8_000
_WORK_FOR_A_GATE = 1_000
# What a line costs Z3, and one of the steps that it counts, depends on the theory.
_WORK_TO_READ_A_LINE = {"linear": 8_000, "nonlinear": 30_000, "bits": 150_000}
_WORK_FOR_A_STEP = {"linear": 220, "nonlinear": 600, "bits": 220}
_MOST_STEPS = 2**32 - 1


@frozen
class Answer:
    """`values` gives constants for the terms asked for. They are a true model if `is_exact`."""

    status: Literal["sat", "unsat", "unknown"]
    values: dict[Term, Term] = field(factory=dict)
    is_exact: bool = False


class _Reply(NamedTuple):
    """What Z3 said of a script, given so many `steps`."""

    status: str
    steps: int
    values: Sequence[Any] = ()


class Solver:
    """`on_proof` is given the script of each question that Z3 finds unsatisfiable."""

    def __init__(self, on_proof: Callable[[str], None] | None = None) -> None:
        self._on_proof = on_proof
        # Its own, as what a context has been asked steers how it searches.
        self._context: Any = None
        self._replies: dict[bytes, _Reply] = {}

    def close(self) -> None:
        """A context takes 17 MB, and the collector may be long in coming."""
        self._context = None

    def check(
        self,
        formulas: Sequence[Term],
        precision: Precision,
        budget: Budget,
        *,
        wanted: Sequence[Term] = (),
        effort: int = 0,
    ) -> Answer:
        """`effort` caps Z3's own count of steps, whatever the budget."""
        if FALSE in formulas:
            return Answer("unsat")
        if budget.is_spent():
            return Answer("unknown")
        encoder = Encoder(precision, [formula for formula in formulas if formula is not TRUE])
        wanted = [t for t in wanted if t.sort in (INT, BOOL) or encoder.floats.is_ieee(t.sort)]
        names = [encoder.text(term) for term in wanted]
        METER.spent += _WORK_TO_WRITE_A_LINE * len(encoder.script.lines)
        script, theory = "\n".join(encoder.script.lines), _theory(precision)
        setup = _WORK_FOR_A_QUESTION + _WORK_FOR_A_GATE * encoder.script.gates
        setup += _WORK_TO_READ_A_LINE[theory] * len(encoder.script.lines)
        if setup >= budget.remaining * SECOND:
            budget.falls_short()
            return Answer("unknown")
        affordable = _steps_for(budget.remaining * SECOND - setup, theory)
        steps = min(affordable, effort or _MOST_STEPS)
        key = blake2b(repr((script, theory, names)).encode()).digest()
        reply = self._replies.get(key)
        if reply is None or (reply.status == "cut short" and reply.steps < steps):
            METER.spent += setup
            METER.check()
            reply = self._replies[key] = self._ask(script, theory, names, steps)
            if reply.status == "unsat" and self._on_proof:
                self._on_proof(f"(set-logic ALL)\n{script}\n(check-sat)\n")
        if reply.status == "cut short":
            METER.check()
            if steps == affordable:
                budget.falls_short()
        if reply.status != "sat":
            return Answer("unsat" if reply.status == "unsat" else "unknown")
        pairs = zip(wanted, reply.values, strict=True)
        values = {term: _constant(term, pair[1]) for term, pair in pairs}
        return Answer("sat", values, encoder.script.is_exact)

    def _ask(self, script: str, theory: str, names: list[str], steps: int) -> _Reply:
        import z3

        allowed = used = min(steps, _steps_for(METER.left, theory))
        self._run("(push)")
        try:
            self._run(script)
            start = self._steps_so_far(f"(set-option :rlimit {allowed})")
            try:
                status = self._run(_SEARCHES[theory]).strip()
            except z3.Z3Exception:
                # Z3 reports some of its limits as errors, and is then best started afresh.
                self._context = None
                self._run("(push)")
                return _Reply("cut short", steps)
            used = min(self._steps_so_far("(set-option :rlimit 0)") - start, allowed)
            if status == "unknown" and used == allowed:
                return _Reply("cut short", steps)
            if status == "sat" and names:
                return _Reply(
                    status, steps, _parse(self._run(f"(get-value ({' '.join(names)}))"))[0]
                )
            return _Reply(status, steps)
        finally:
            METER.spent += used * _WORK_FOR_A_STEP[theory]
            self._run("(set-option :rlimit 0)(pop)")

    def _steps_so_far(self, setting: str) -> int:
        return int(_parse(self._run(f"{setting}(get-info :rlimit)"))[0][1])

    def _run(self, commands: str) -> str:
        import z3

        self._context = self._context or z3.Context()
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), commands))


def _steps_for(work: float, theory: str) -> int:
    """At least 1, since 0 is no limit to Z3."""
    return max(math.ceil(min(work / _WORK_FOR_A_STEP[theory], _MOST_STEPS)), 1)


def _theory(precision: Precision) -> str:
    return precision.integers if precision.floats == "opaque" else "bits"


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
