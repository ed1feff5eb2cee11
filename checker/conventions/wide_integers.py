"""Integers that are passed as vectors of their two halves, the low one first."""

from itertools import count

from attrs import evolve

from mlir_prove.ir.attributes import StringAttr, SymbolRef
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax import parse, print_type
from mlir_prove.ir.types import FunctionType, IntegerType, Type, VectorType
from mlir_prove.semantics.state.program import Program, signature_of


def rejoined(source: Program, target: Program) -> Program:
    """`target`, behind a function of the source's type that splits and joins for it, if need be."""
    wide, split = signature_of(source.function), signature_of(target.function)
    if len(wide.inputs) != len(split.inputs) or len(wide.results) != len(split.results):
        return target
    pairs = zip((*wide.inputs, *wide.results), (*split.inputs, *split.results), strict=True)
    if wide == split or any(new not in (old, _halves(old)) for old, new in pairs):
        return target
    own = target.function.string("sym_name")
    name = next(n for number in count() if (n := f"{own}.split{number}") not in target.symbols)
    inner = evolve(target.function, attributes={**target.function.attributes} | _named(name))
    outer = _adapter(wide, split, inner)
    return Program(
        evolve(outer, attributes={**outer.attributes} | _named(own)), target.symbols | {name: inner}
    )


def _named(name: str) -> dict[str, StringAttr]:
    return {"sym_name": StringAttr(name)}


def _halves(type: Type) -> VectorType | None:
    shape, element = (type.shape, type.element) if isinstance(type, VectorType) else ((), type)
    if not isinstance(element, IntegerType) or element.width % 2 or element.signedness:
        return None
    if isinstance(type, VectorType) and type.scalable_axes:
        return None
    return VectorType((*shape, 2), IntegerType(element.width // 2))


def _adapter(wide: FunctionType, split: FunctionType, callee: Operation) -> Operation:
    lines, passed, returned = [], [], []
    for number, (old, new) in enumerate(zip(wide.inputs, split.inputs, strict=True)):
        lines += [] if old == new else _splitting(f"%a{number}", old)
        passed.append(f"%a{number}" + ".split" * (old != new))
    results = [f"%r{number}" for number in range(len(split.results))]
    call = f"func.call @callee({', '.join(passed)}) : {print_type(split)}"
    lines.append(f"{', '.join(results)} = {call}" if results else call)
    for result, old, new in zip(results, wide.results, split.results, strict=True):
        lines += [] if old == new else _joining(result, old)
        returned.append(result + ".joined" * (old != new))
    arguments = ", ".join(f"%a{n}: {print_type(type)}" for n, type in enumerate(wide.inputs))
    types = ", ".join(map(print_type, wide.results))
    lines.append(f'"func.return"({", ".join(returned)}) : ({types}) -> ()')
    text = "\n".join([f"func.func @f({arguments}) -> ({types}) {{", *lines, "}"])
    (function,) = parse(text).body.operations
    symbol = {"callee": SymbolRef((callee.string("sym_name"),))}
    ops = [
        evolve(op, attributes=symbol) if op.name == "func.call" else op
        for op in function.body.operations
    ]
    body = Block(
        function.body.arguments, tuple([evolve(op, position=callee.position) for op in ops])
    )
    return evolve(function, regions=(Region((body,)),), position=callee.position)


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


def _splitting(x: str, type: Type) -> list[str]:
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
                [("one", "low", "none"), ("split", "high", "one")]
            )
        ),
    ]


def _joining(x: str, type: Type) -> list[str]:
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
        f"{x}.joined = {vector if t.is_vector else scalar}",
    ]
