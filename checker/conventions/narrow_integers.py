"""Integers of part of a byte that are passed in wider ones, whose other bits are zero."""

from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import IntegerType, Type, VectorType


def applies(old: Type, new: Type) -> bool:
    narrow, wide = [t.element if isinstance(t, VectorType) else t for t in (old, new)]
    if not (isinstance(narrow, IntegerType) and isinstance(wide, IntegerType)):
        return False
    widened = (
        VectorType(old.shape, wide, old.scalable_axes) if isinstance(old, VectorType) else wide
    )
    is_signless = not (narrow.signedness or wide.signedness)
    return is_signless and new == widened and narrow.width < 8 <= wide.width


def passing(x: str, old: Type, new: Type) -> list[str]:
    return [f"{x}.passed = arith.extui {x} : {print_type(old)} to {print_type(new)}"]


def receiving(x: str, old: Type, new: Type) -> list[str]:
    types = f"{print_type(new)} to {print_type(old)}"
    return [f"{x}.received = arith.trunci {x} overflow<nuw> : {types}"]
