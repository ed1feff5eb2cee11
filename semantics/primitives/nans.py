"""Which bits a NaN has.

Float terms compare all NaNs as one, so the bits are found from how a term was made. Moving a NaN
keeps them, and arithmetic may give any.
"""

import math
from functools import cache

from attrs import evolve

from mlir_prove.ir.floats import FORMATS, FloatFormat
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import arrays, complexes, floats, integers
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.logic import equal, ite
from mlir_prove.semantics.terms.node import FALSE, INT, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import total

_CARRIED = "carried NaN"


def computed(run: RunState, number: Term) -> Term:
    """The result of arithmetic, which may be any NaN even where it simplifies to an operand."""
    if not run.shows_nan_bits or floats.is_nan(number) is FALSE:
        return number
    changes = floats.is_nan(number)
    if number.op not in floats.ARITHMETIC:
        changes &= _chosen(run, "change")
    elif run.perturbs_reductions or run.op in run.program.feeds_only_arithmetic:
        return number
    return ite(changes, floats.of_bits(_any_nan(run, FORMATS[number.sort]), number.sort), number)


def float_bits(run: RunState, number: Term) -> Term:
    """An integer with the number's bits at its low end."""

    @cache
    def bits(term: Term) -> Term:
        if term.op == "of_bits":
            return term.args[0]
        if term.op == "ite":
            return ite(term.args[0], bits(term.args[1]), bits(term.args[2]))
        if run.is_replaying:
            return floats.stored_bits(term)
        if _is_given_part(run, term):
            return complexes.bits_of_part(term)
        return ite(floats.is_nan(term), _nan_bits(run, term), floats.to_bits(term))

    return bits(number)


def has_sign_bit(run: RunState, number: Term) -> Term:
    layout, is_nan = FORMATS[number.sort], floats.is_nan(number)
    if is_nan is FALSE:
        return floats.is_negative(number)
    bits = floats.stored_bits(number) if run.is_replaying else _nan_bits(run, number)
    return floats.is_negative(number) | (is_nan & (bits >= 1 << layout.width - 1))


def _nan_bits(run: RunState, number: Term) -> Term:
    """The unsigned bits of `number`, if it is a NaN."""
    layout = FORMATS[number.sort]
    sign = 1 << layout.width - 1
    if layout.nan_pattern == "negative zero":
        return integer(sign)

    @cache
    def bits(term: Term) -> Term:
        op, args = term.op, term.args
        if op == "const":
            return integer(term.data)
        if op == "of_bits":
            return integers.unsigned(integers.wrap(args[0], layout.width), layout.width)
        if op == "ite":
            return ite(args[0], bits(args[1]), bits(args[2]))
        if op == "fneg":
            return (bits(args[0]) + sign) % (2 * sign)
        if op == "fabs":
            return bits(args[0]) % sign
        if _is_given_part(run, term):
            return complexes.bits_of_part(term) % (2 * sign)
        if op == "read" and args[0].op == "table":
            table = arrays.table(args[0].data, INT, -sign, sign - 1)
            return integers.unsigned(arrays.read(table, args[1:]), layout.width)
        if op == "read" and args[0].op == "input" and args[0].data not in run.memory.left_by_calls:
            return _unknown_nan(evolve(args[0].data, facet="nan"), args[1:], layout)
        # No op has chosen its bits, so neither side may count on them.
        count = run.ambient[_CARRIED] = run.ambient.get(_CARRIED, 0) + 1
        return _unknown_nan(
            InputKey(f"{_CARRIED} {count} of the {run.side}"), tuple(run.scope), layout
        )

    return bits(number)


def _is_given_part(run: RunState, number: Term) -> bool:
    """Whether it is part of a complex input, whose term holds its very bits."""
    if number.op != "part" or number.args[0].op != "read":
        return False
    array = number.args[0].args[0]
    return array.op == "input" and array.data not in run.memory.left_by_calls


def _unknown_nan(key: InputKey, index: tuple[Term, ...], layout: FloatFormat) -> Term:
    sign = 1 << layout.width - 1
    bits = arrays.read(arrays.unknown(key, INT, 0, 2 * sign - 1), index)
    least = layout.encode(math.inf) + 1 if layout.is_ieee else sign - 1
    is_nan = (bits >= sign + least) | ((bits >= least) & (bits < sign))
    return ite(is_nan, bits, integer(layout.encode(math.nan)))


def _chosen(run: RunState, kind: str) -> Term:
    return run.choice(f"{kind} of NaN ", FALSE, FALSE, FALSE)


def _any_nan(run: RunState, layout: FloatFormat) -> Term:
    """Any of a format's NaNs: the usual one if no choice is true, and all ones if each is."""

    def bit(at: int, is_set: Term) -> Term:
        return ite(is_set, integer(1 << at), ZERO)

    usual = integer(layout.encode(math.nan))
    if layout.nan_pattern == "negative zero":
        return usual
    is_negative = _chosen(run, "sign")
    signed = usual + bit(layout.width - 1, is_negative)
    if not layout.is_ieee:
        return signed
    quiet = layout.mantissa_bits - 1
    payload = [_chosen(run, f"bit {at}") for at in range(quiet)]
    # With no payload, the quiet bit is all that tells a NaN from an infinity.
    signals = any_of(payload) & ~equal(_chosen(run, "kind"), is_negative)
    return signed + total(map(bit, range(quiet), payload)) - bit(quiet, signals)
