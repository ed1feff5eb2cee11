"""Float terms in the IEEE theory, or as unknown functions where that is too slow or lacks them."""

import math
from itertools import product

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.smt.bitvectors import BitVectors
from mlir_prove.semantics.smt.script import Precision, Script, Writer
from mlir_prove.semantics.smt.tables import values_of
from mlir_prove.semantics.terms.floats import canonical, node
from mlir_prove.semantics.terms.integers import signed_width
from mlir_prove.semantics.terms.node import BOOL, INT, Term, make

_MOST_VALUES = 256

# SMT-LIB leaves the extreme of two zeros open and drops a NaN, so both cases are spelt out.
_EXTREME = "(ite (or (fp.isNaN {0}) (fp.%s {0} {1}) (and (fp.eq {0} {1}) (fp.%s {0}))) {0} {1})"
_DROPPING_NAN = "(ite (fp.isNaN {0}) {1} (ite (fp.isNaN {1}) {0} %s))"
_ORDER = {
    "fneg": "(fp.neg {0})",
    "fabs": "(fp.abs {0})",
    "flt": "(fp.lt {0} {1})",
    "feq": "(fp.eq {0} {1})",
    "is_negative": "(fp.isNegative {0})",
    "fmax": _EXTREME % ("gt", "isPositive"),
    "fmin": _EXTREME % ("lt", "isNegative"),
    "fmaxnum": _DROPPING_NAN % (_EXTREME % ("gt", "isPositive")),
    "fminnum": _DROPPING_NAN % (_EXTREME % ("lt", "isNegative")),
}
_ARITHMETIC = {
    "fadd": "(fp.add RNE {0} {1})",
    "fmul": "(fp.mul RNE {0} {1})",
    "fdiv": "(fp.div RNE {0} {1})",
    "fma": "(fp.fma RNE {0} {1} {2})",
    "sqrt": "(fp.sqrt RNE {0})",
    "floor": "(fp.roundToIntegral RTN {0})",
    "ceil": "(fp.roundToIntegral RTP {0})",
    "trunc": "(fp.roundToIntegral RTZ {0})",
    "round": "(fp.roundToIntegral RNA {0})",
    "roundeven": "(fp.roundToIntegral RNE {0})",
}


class Floats:
    """Conversions to and from integers are exact only if those are read as `bits`."""

    def __init__(
        self,
        script: Script,
        text: Writer,
        uninterpreted: Writer,
        precision: Precision,
        bits: BitVectors | None,
    ) -> None:
        self._script, self._text, self._uninterpreted = script, text, uninterpreted
        self._precision, self._bits = precision.floats, bits

    def is_ieee(self, sort: str) -> bool:
        return self._precision != "opaque" and FORMATS[sort].is_ieee

    def sort(self, sort: str) -> str:
        if self.is_ieee(sort):
            return f"(_ FloatingPoint {_widths(sort)})"
        self._script.is_exact = False
        return self._script.declare_sort(sort)

    def expression(self, term: Term) -> str:
        if term.op == "const":
            return self._constant(canonical(term))
        sorts = {term.sort, *[arg.sort for arg in term.args]} - {INT, BOOL}
        exact = self._exact(term) if all(self.is_ieee(sort) for sort in sorts) else None
        if exact is None and term.op in ("library", "fmod"):
            self._state_known_values(term)
        return self._uninterpreted(term) if exact is None else exact

    def _state_known_values(self, term: Term) -> None:
        """What a function that SMT-LIB lacks gives for the elements of small constants."""
        values = [values_of(arg, _MOST_VALUES) for arg in term.args]
        for args in product(*values) if math.prod(map(len, values)) <= _MOST_VALUES else ():
            if (result := node(term.op, term.sort, args, term.data)).is_constant:
                point = make(term.op, term.sort, args, term.data)
                self._script.state(f"(= {self._uninterpreted(point)} {self._text(result)})")

    def _constant(self, term: Term) -> str:
        if self.is_ieee(term.sort):
            return _literal(term.data, term.sort)
        sort = self.sort(term.sort)
        text = self._script.call(term, sort, [])
        # Numbering the constants keeps them distinct.
        self._script.state(f"(= {self._script.call('bits', 'Int', [(sort, text)])} {term.data})")
        return text

    def _exact(self, term: Term) -> str | None:
        op, text = term.op, self._text
        pattern = _ORDER.get(op)
        if pattern is None and self._precision != "exact":
            return None
        if pattern := pattern or _ARITHMETIC.get(op):
            return pattern.format(*[text(arg) for arg in term.args])
        if op == "convert":
            return f"((_ to_fp {_widths(term.sort)}) RNE {text(term.args[0])})"
        if self._bits is None:
            return None
        if op == "from_integer":
            return f"((_ to_fp {_widths(term.sort)}) RNE {text(term.args[0])})"
        if op == "of_bits":
            pattern = self._bits.low_bits(term.args[0], FORMATS[term.sort].width)
            return f"((_ to_fp {_widths(term.sort)}) {pattern})"
        if op == "part":
            width = FORMATS[term.sort].width
            low, whole = term.data[0] * width, self._bits.low_bits(term.args[0], 2 * width)
            return f"((_ to_fp {_widths(term.sort)}) ((_ extract {low + width - 1} {low}) {whole}))"
        if op == "to_bits":
            return self._to_bits(term.args[0])
        return self._to_integer(term) if op == "to_integer" else None

    def _to_bits(self, number: Term) -> str:
        layout, text = FORMATS[number.sort], self._text(number)
        sort = f"(_ BitVec {layout.width})"
        bits = self._script.call("to_bits", sort, [(self.sort(number.sort), text)])
        nan = f"(_ bv{layout.encode(math.nan)} {layout.width})"
        same = f"(= {text} ((_ to_fp {_widths(number.sort)}) {bits}))"
        self._script.state(f"(ite (fp.isNaN {text}) (= {bits} {nan}) {same})")
        return f"((_ zero_extend 1) {bits})"

    def _to_integer(self, term: Term) -> str:
        sort, width = term.args[0].sort, signed_width(term)
        whole = f"(fp.roundToIntegral RTZ {self._text(term.args[0])})"
        lo, above = (_literal(FORMATS[sort].encode(n), sort) for n in (term.lo, term.hi + 1))
        fits = f"(and (fp.leq {lo} {whole}) (fp.lt {whole} {above}) (not (fp.isInfinite {whole})))"
        return f"(ite {fits} ((_ fp.to_sbv {width}) RTZ {whole}) (_ bv0 {width}))"


def _widths(sort: str) -> str:
    return f"{FORMATS[sort].exponent_bits} {FORMATS[sort].mantissa_bits + 1}"


def _literal(bits: int, sort: str) -> str:
    return f"((_ to_fp {_widths(sort)}) (_ bv{bits} {FORMATS[sort].width}))"
