"""Integer terms in the theory of integers, which suits extents, offsets and strides."""

from mlir_prove.semantics.smt.script import Script, Writer, numeral
from mlir_prove.semantics.terms import integers, polynomials
from mlir_prove.semantics.terms.node import HUGE, INT, UNBOUNDED, ZERO, Term, make

_SELF_EVIDENT = ("const", "sum", "ite", "min", "wrap", "div", "mod", "product")


class Integers:
    def __init__(self, script: Script, text: Writer, uninterpreted: Writer, linear: bool) -> None:
        self._script, self._text, self._uninterpreted = script, text, uninterpreted
        self._linear = linear

    def sort(self, term: Term) -> str:
        return "Int"

    def like(self, whole: Term, part: Term) -> str:
        return self._text(part)

    def operand(self, term: Term) -> tuple[str, str]:
        return "Int", self._text(term)

    def expression(self, term: Term) -> str:
        op = term.op
        if op == "const":
            return numeral(term.data)
        if op == "product":
            return self._product(term)
        texts = [self._text(arg) for arg in term.args]
        if op == "sum":
            constant, coefficients = term.data
            pairs = zip(coefficients, texts, strict=True)
            parts = [text if c == 1 else f"(* {numeral(c)} {text})" for c, text in pairs]
            return f"(+ {numeral(constant)} {' '.join(parts)})"
        if op == "nonnegative":
            return f"(>= {texts[0]} 0)"
        if op == "zero":
            return f"(= {texts[0]} 0)"
        if op == "min":
            return f"(ite (<= {texts[0]} {texts[1]}) {texts[0]} {texts[1]})"
        if op == "wrap":
            return self._wrap(term, texts[0])
        if op in ("div", "mod") and term.args[1].is_constant:
            return f"({op} {texts[0]} {texts[1]})"
        if op in ("div", "mod"):
            return self._script.call(op, "Int", [("Int", text) for text in texts])
        return self._uninterpreted(term)

    def _wrap(self, term: Term, text: str) -> str:
        modulus, inner = 1 << term.data, term.args[0]
        if term.lo - modulus <= inner.lo and inner.hi <= term.hi + modulus:
            below = f"(ite (< {text} {numeral(term.lo)}) (+ {text} {modulus}) {text})"
            return f"(ite (> {text} {term.hi}) (- {text} {modulus}) {below})"
        wrapped = f"(- (mod (+ {text} {-term.lo}) {modulus}) {-term.lo})"
        return f"(ite (<= {numeral(term.lo)} {text} {term.hi}) {text} {wrapped})"

    def _product(self, term: Term) -> str:
        if not self._linear:
            return f"(* {' '.join([self._text(arg) for arg in term.args])})"
        self._script.is_exact = False
        operands = [self.operand(arg) for arg in term.args]
        text = self._script.call("product", "Int", operands)
        if len(operands) == 2:
            self._script.state(f"(= {text} {self._script.call('product', 'Int', operands[::-1])})")
        return text

    def constrain(self, term: Term, text: str) -> None:
        """States what holds of `term` but does not follow from its expression."""
        state = self._script.state
        hidden = (term.op == "product" and self._linear) or (
            term.op in ("div", "mod") and not term.args[1].is_constant
        )
        if hidden or term.op not in _SELF_EVIDENT:
            # A model's value for an input must be one of its type, however wide.
            if term.lo > -HUGE or term.op == "read":
                state(f"(>= {text} {numeral(term.lo)})")
            if term.hi < HUGE - 1 or term.op == "read":
                state(f"(<= {text} {numeral(term.hi)})")
        if term.op == "variable" and term.args[0] is not UNBOUNDED:
            state(f"(or (< {text} {self._text(term.args[0])}) (= {text} 0))")
        elif hidden and term.op == "product":
            self._constrain_product(term, text)
        elif hidden:
            self._constrain_division(term)

    def _constrain_product(self, term: Term, text: str) -> None:
        for factor in dict.fromkeys(term.args):
            a = self._text(factor)
            # A factor may be a product itself, which was too long to be merged.
            at = term.args.index(factor)
            b = self._text(polynomials.monomial_of(term.args[:at] + term.args[at + 1 :]))
            self._script.state(
                f"(and (=> (= {a} 0) (= {text} 0)) (=> (= {a} 1) (= {text} {b}))"
                f" (=> (and (> {a} 0) (>= {b} 0)) (>= {text} {b}))"
                f" (=> (and (> {a} 0) (<= {b} 0)) (<= {text} {b})))"
            )

    def _constrain_division(self, term: Term) -> None:
        dividend, divisor = term.args
        text = self._text
        x, d = text(dividend), text(divisor)
        operands = [("Int", x), ("Int", d)]
        q, r = self._script.call("div", "Int", operands), self._script.call("mod", "Int", operands)
        if term.op == "mod":
            # The quotient carries the definition of both.
            bound = max(-dividend.lo, dividend.hi)
            text(make("div", INT, term.args, None, -bound, bound))
            return
        multiple = text(divisor * term) if self._linear else f"(* {d} {q})"
        self._script.state(
            f"(and (= {x} (+ {multiple} {r})) (=> (= {d} 0) (and (= {q} 0) (= {r} {x})))"
            f" (=> (> {d} 0) (and (<= 0 {r}) (< {r} {d}) (= (>= {x} 0) (>= {q} 0))))"
            f" (=> (< {d} 0) (and (< {d} {r}) (<= {r} 0))) (=> (= {d} 1) (= {q} {x}))"
            f" (=> (and (<= 0 {x}) (< {x} {d})) (and (= {q} 0) (= {r} {x}))))"
        )
        whole, rest = polynomials.divide_out(dividend, divisor)
        if whole is not ZERO and polynomials.divide_out(rest, divisor)[0] is ZERO:
            quotient = text(whole + integers.floor_divide(rest, divisor))
            remainder = text(integers.modulo(rest, divisor))
            self._script.state(f"(or (= {d} 0) (and (= {q} {quotient}) (= {r} {remainder})))")
