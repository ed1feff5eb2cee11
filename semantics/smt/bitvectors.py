"""Integer terms as bit-vectors, each wide enough to be exact, which suits fixed-width data."""

from mlir_prove.semantics.smt.script import Script, Writer
from mlir_prove.semantics.terms.integers import signed_width
from mlir_prove.semantics.terms.node import INT, UNBOUNDED, Term, integer, walk

_BITWISE = {"bit_and": "bvand", "bit_or": "bvor", "bit_xor": "bvxor"}
_MODULAR = ("const", "sum", "product", "wrap", "shift_left", *_BITWISE)
_INTERPRETED = (*_MODULAR, "div", "mod", "min", "ite", "shift_right", "nonnegative", "zero")


class BitVectors:
    def __init__(self, script: Script, text: Writer, formulas: list[Term]) -> None:
        self._script, self._text = script, text
        self._low_bits: dict[tuple[Term, int], str] = {}
        operands = [a for t in walk(formulas) if t.op not in _INTERPRETED for a in t.args]
        self._operand_width = max([signed_width(a) for a in operands if a.sort == INT], default=1)

    def sort(self, term: Term) -> str:
        return _sort(signed_width(term))

    def like(self, whole: Term, part: Term) -> str:
        return self.low_bits(part, signed_width(whole))

    def operand(self, term: Term) -> tuple[str, str]:
        width = max(self._operand_width, signed_width(term))
        return _sort(width), self.low_bits(term, width)

    def expression(self, term: Term) -> str:
        op, width = term.op, signed_width(term)
        if op in _MODULAR:
            return self._modular(term, width)
        if op == "zero":
            return self._is_zero(term.args[0])
        if op == "nonnegative":
            inner = term.args[0]
            return f"(bvsge {self._text(inner)} {_constant(0, signed_width(inner))})"
        wide = max(width, *[signed_width(arg) for arg in term.args])
        a, b = [self._exact(arg, wide) for arg in term.args]
        if op == "min":
            return _resize(f"(ite (bvsle {a} {b}) {a} {b})", wide, width)
        if op == "shift_right":
            return _resize(f"(bvashr {a} {b})", wide, width)
        if term.args[1].is_constant and term.args[1].data.bit_count() == 1:
            shift = _constant(term.args[1].data.bit_length() - 1, wide)
            mask = _constant(term.args[1].data - 1, wide)
            text = f"(bvashr {a} {shift})" if op == "div" else f"(bvand {a} {mask})"
            return _resize(text, wide, width)
        zero = _constant(0, wide)
        self._script.gates += 8 * wide**2
        if op == "mod":
            return _resize(f"(bvsmod {a} {b})", wide, width)
        rounds_up = f"(and (distinct (bvsrem {a} {b}) {zero}) (bvslt (bvxor {a} {b}) {zero}))"
        floor = f"(bvsub (bvsdiv {a} {b}) (ite {rounds_up} {_constant(1, wide)} {zero}))"
        return _resize(f"(ite (= {b} {zero}) {zero} {floor})", wide, width)

    def _is_zero(self, term: Term) -> str:
        if term.op == "sum" and term.data in ((0, (1, -1)), (0, (-1, 1))):
            width = max([signed_width(arg) for arg in term.args])
            return f"(= {self._exact(term.args[0], width)} {self._exact(term.args[1], width)})"
        return f"(= {self._text(term)} {_constant(0, signed_width(term))})"

    def _exact(self, term: Term, width: int) -> str:
        return _resize(self._text(term), signed_width(term), width)

    def low_bits(self, term: Term, width: int) -> str:
        """The value modulo `2^width`. A ring operation needs no more bits of its operands."""
        if width >= signed_width(term) or term.op not in _MODULAR:
            return self._exact(term, width)
        if (term, width) not in self._low_bits:
            text = self._modular(term, width)
            self._low_bits[term, width] = self._script.define(_sort(width), text)
        return self._low_bits[term, width]

    def _modular(self, term: Term, width: int) -> str:
        op = term.op
        if op == "const":
            return _constant(term.data, width)
        if op == "shift_left":
            wide = max(width, signed_width(term.args[1]))
            a, b = [self.low_bits(arg, wide) for arg in term.args]
            return _resize(f"(bvshl {a} {b})", wide, width)
        texts = [self.low_bits(arg, width) for arg in term.args]
        if op == "wrap":
            return texts[0]
        if op == "sum":
            result = _constant(term.data[0], width)
            for c, text in zip(term.data[1], texts, strict=True):
                scaled = text if abs(c) == 1 else f"(bvmul {_constant(abs(c), width)} {text})"
                result = f"({'bvadd' if c > 0 else 'bvsub'} {result} {scaled})"
            return result
        self._script.gates += (len(texts) - 1) * width**2 * (op == "product")
        return f"({_BITWISE.get(op, 'bvmul')} {' '.join(texts)})"

    def constrain(self, term: Term, text: str) -> None:
        if term.op in _INTERPRETED:
            return
        width = signed_width(term)
        lo, hi = _constant(term.lo, width), _constant(term.hi, width)
        self._script.state(f"(and (bvsle {lo} {text}) (bvsle {text} {hi}))")
        if term.op == "variable" and term.args[0] is not UNBOUNDED:
            wide = max(width, signed_width(term.args[0]))
            index, extent = self._exact(term, wide), self._exact(term.args[0], wide)
            zero = self._exact(integer(0), wide)
            self._script.state(f"(or (bvslt {index} {extent}) (= {index} {zero}))")


def _sort(width: int) -> str:
    return f"(_ BitVec {width})"


def _constant(value: int, width: int) -> str:
    return f"(_ bv{value % (1 << width)} {width})"


def _resize(text: str, width: int, wanted: int) -> str:
    if wanted > width:
        return f"((_ sign_extend {wanted - width}) {text})"
    return text if wanted == width else f"((_ extract {wanted - 1} 0) {text})"
