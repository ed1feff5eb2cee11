"""A complex number as one term, so that tensors, memory and loops carry it like any scalar.

The term is an integer that holds the bits of both parts, the real one in the low half. To Z3 all
NaNs are one, so it knows only the parts of such a term. Nothing else may look at the integer.
"""

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.arrays import Literal, read, table
from mlir_prove.semantics.terms.logic import equal, ite
from mlir_prove.semantics.terms.node import INT, Term, integer, make, walk


def join(real: Term, imaginary: Term) -> Term:
    sort = real.sort
    is_whole = real.op == "part" == imaginary.op and real.args == imaginary.args
    if is_whole and (real.data[0], imaginary.data[0]) == (0, 1):
        return real.args[0]
    width = FORMATS[sort].width
    half = 1 << 2 * width - 1
    if real.op == "const" == imaginary.op:
        return integer(((real.data | imaginary.data << width) ^ half) - half)
    return make("complex", INT, (real, imaginary), None, -half, half - 1)


def parts(number: Term, sort: str) -> tuple[Term, Term]:
    return part(number, 0, sort), part(number, 1, sort)


def part(number: Term, which: int, sort: str) -> Term:
    """Looks through choices, so that it meets the float that was put in."""
    found: dict[Term, Term] = {}
    for term in walk([number], lambda term: term.op == "ite" and term.sort == INT):
        if term.sort == INT and term.op == "ite":
            found[term] = ite(term.args[0], found[term.args[1]], found[term.args[2]])
        elif term.op == "complex":
            found[term] = term.args[which]
        elif term.sort == INT and term.op == "const":
            width = FORMATS[sort].width
            found[term] = floats.from_bits((term.data >> which * width) % (1 << width), sort)
        elif term.sort == INT and term.op == "read" and isinstance(term.args[0].data, Literal):
            found[term] = read(_table_of_parts(term.args[0].data, which, sort), term.args[1:])
        elif term.sort == INT:
            found[term] = _unsimplified_part(term, which, sort)
    return found[number]


def _table_of_parts(numbers: Literal, which: int, sort: str) -> Term:
    size = numbers.stride // 2
    data = bytearray(len(numbers.data) // 2)
    for byte in range(size):
        data[byte::size] = numbers.data[which * size + byte :: 2 * size]
    return table(Literal(numbers.shape, bytes(data), 8 * size), sort)


def _unsimplified_part(number: Term, which: int, sort: str) -> Term:
    return make("part", sort, (number,), (which, sort))


def bits_of_part(term: Term) -> Term:
    """An integer with the bits of a `part` at its low end, if no op has made the number."""
    which: int = term.data[0]
    return term.args[0] // (1 << which * FORMATS[term.sort].width)


def definition(joined: Term) -> list[Term]:
    """What a solver must be told of a term that `join` made."""
    return [equal(_unsimplified_part(joined, n, x.sort), x) for n, x in enumerate(joined.args)]
