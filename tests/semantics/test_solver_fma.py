"""Z3 before 5.3 loses a sticky bit when it turns `fp.fma` into a circuit."""

from fractions import Fraction

import z3

from mlir_prove.ir.floats import FORMATS


def test_the_solver_rounds_a_sum_just_above_a_tie_upwards():
    half, operands = FORMATS["f16"], (0x3FD8, 0x3FD0, 0x3621)
    a, b, c = (Fraction(half.decode(bits)) for bits in operands)

    def literal(bits):
        return f"((_ to_fp 5 11) (_ bv{bits} 16))"

    fma = f"(fp.fma RNE {' '.join(map(literal, operands))})"
    # Without `simplify` first, the constants go through the circuit that unknowns do.
    script = (
        f"(assert (distinct {fma} {literal(half.encode(a * b + c))}))"
        "(check-sat-using (then fpa2bv simplify smt))"
    )
    context = z3.Context()
    assert z3.Z3_eval_smtlib2_string(context.ref(), script).strip() == "unsat"
