"""Why the argument for every rank does not reach a rule."""

from mlir_prove.ir.operation import Operation

_COUPLING = """
    collapse_shape expand_shape reshape from_elements gather scatter rank view reduce pack unpack
    linearize_index delinearize_index
"""


class NotCovered(Exception):
    """Its text finishes "not proved for every rank: "."""


class Positional(NotCovered):
    """The rule picks out the axis that was to stand for the rest. A later one may do."""


def named(op: Operation) -> str:
    return f"op '{op.name}' on line {op.position.line}"


def not_covered(op: Operation, why: str | None = None) -> NotCovered:
    couples = op.name.partition(".")[2] in _COUPLING.split()
    usual = "couples axes" if couples else "is not known to treat axes independently"
    return NotCovered(f"{named(op)} {why or usual}")


def misaligned(op: Operation) -> NotCovered:
    return not_covered(op, "couples axes, as its lists do not line up with its types at every rank")
