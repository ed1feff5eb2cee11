"""Integers that are passed as vectors of their two halves, the low one first."""

from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import IntegerType, Type, VectorType


def applies(old: Type, new: Type) -> bool:
    return new == _halves(old)


def _halves(type: Type) -> VectorType | None:
    shape, element = (type.shape, type.element) if isinstance(type, VectorType) else ((), type)
    if not isinstance(element, IntegerType) or element.width % 2 or element.signedness:
        return None
    if isinstance(type, VectorType) and type.scalable_axes:
        return None
    return VectorType((*shape, 2), IntegerType(element.width // 2))


class _Types:
    """The spellings of a wide value, of its halves together, and of each with a last axis of 1."""

    def __init__(self, type: Type) -> None:
        halves = _halves(type)
        assert halves is not None and isinstance(halves.element, IntegerType)
        self.width, self.is_vector = halves.element.width, isinstance(type, VectorType)
        self.whole, self.halves = print_type(type), print_type(halves)
        self._column = (*halves.shape[:-1], 1)
        self.wide, self.narrow = [
            print_type(VectorType(self._column, IntegerType(n * self.width))) for n in (2, 1)
        ]

    def window(self, half: int, with_sizes: bool) -> str:
        rank = len(self._column)
        sizes = f"sizes = {list(self._column)}, " * with_sizes
        return f"{{offsets = {[0] * (rank - 1) + [half]}, {sizes}strides = {[1] * rank}}}"


def passing(x: str, type: Type, _: Type) -> list[str]:
    t = _Types(type)
    widen = "shape_cast" if t.is_vector else "broadcast"
    return [
        f"{x}.0 = vector.{widen} {x} : {t.whole} to {t.wide}",
        f"{x}.by = arith.constant dense<{t.width}> : {t.wide}",
        f"{x}.1 = arith.shrui {x}.0, {x}.by : {t.wide}",
        f"{x}.low = arith.trunci {x}.0 : {t.wide} to {t.narrow}",
        f"{x}.high = arith.trunci {x}.1 : {t.wide} to {t.narrow}",
        f"{x}.none = arith.constant dense<0> : {t.halves}",
        *(
            f"{x}.{made} = vector.insert_strided_slice {x}.{half}, {x}.{into}"
            f" {t.window(at, False)} : {t.narrow} into {t.halves}"
            for at, (made, half, into) in enumerate(
                [("one", "low", "none"), ("passed", "high", "one")]
            )
        ),
    ]


def receiving(x: str, type: Type, _: Type) -> list[str]:
    t, lines = _Types(type), []
    for at in (0, 1):
        lines += [
            f"{x}.half{at} = vector.extract_strided_slice {x} {t.window(at, True)}"
            f" : {t.halves} to {t.narrow}",
            f"{x}.{at} = arith.extui {x}.half{at} : {t.narrow} to {t.wide}",
        ]
    vector = f"vector.shape_cast {x}.sum : {t.wide} to {t.whole}"
    scalar = f"vector.extract {x}.sum[0] : {t.whole} from {t.wide}"
    return [
        *lines,
        f"{x}.by = arith.constant dense<{1 << t.width}> : {t.wide}",
        f"{x}.high = arith.muli {x}.1, {x}.by : {t.wide}",
        f"{x}.sum = arith.addi {x}.0, {x}.high : {t.wide}",
        f"{x}.received = {vector if t.is_vector else scalar}",
    ]
