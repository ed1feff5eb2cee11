"""The functions of C's library and of MLIR's runtime that lowered code calls."""

from collections.abc import Collection

from mlir_prove.ir.attributes import IntegerAttr, TypeAttr
from mlir_prove.ir.llvm.conversion import POINTER
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import known_schema
from mlir_prove.ir.types import F32, F64, I32, I64, IntegerType, LlvmFunctionType, Type

_GENERIC = "_mlir_memref_to_llvm_"
_HALF = IntegerType(16)


def _types(size: Type) -> dict[str, LlvmFunctionType]:
    allocators = {
        "malloc": LlvmFunctionType((size,), (POINTER,)),
        "aligned_alloc": LlvmFunctionType((size, size), (POINTER,)),
    }
    inputs: dict[str, tuple[Type, ...]] = {
        **dict.fromkeys(("abort", "printClose", "printComma", "printNewline", "printOpen"), ()),
        **dict.fromkeys(("free", "printString", "puts"), (POINTER,)),
        **dict.fromkeys(("printI64", "printU64"), (I64,)),
        **dict.fromkeys(("printBF16", "printF16"), (_HALF,)),
        "printF32": (F32,),
        "printF64": (F64,),
        "memrefCopy": (I64, POINTER, POINTER),
    }
    return allocators | {name: LlvmFunctionType(types, ()) for name, types in inputs.items()}


_TYPES = (_types(I64), _types(I32))
_GENERIC_NAMES = {
    f"{_GENERIC}alloc": "malloc",
    f"{_GENERIC}aligned_alloc": "aligned_alloc",
    f"{_GENERIC}free": "free",
}


def without_defaults(op: Operation) -> dict[str, object]:
    """Its attributes, but for those that have the value that they would have if absent."""
    declared = known_schema(op.name).attributes
    return {
        name: value
        for name, value in op.attributes.items()
        if name not in declared or value != declared[name].default
        if (name, value) != ("unnamed_addr", IntegerAttr(0, I64))
    }


def runtime_function(symbol: Operation) -> str | None:
    """Which one `symbol` declares, with its usual type and no promise of its own."""
    if symbol.name != "llvm.func" or not symbol.regions or symbol.regions[0].blocks:
        return None
    name, type = symbol.string("sym_name"), symbol.attribute("function_type", TypeAttr).type
    name = _GENERIC_NAMES.get(name, name)
    is_plain = without_defaults(symbol).keys() <= {"function_type", "sym_name", "sym_visibility"}
    return name if is_plain and any(types.get(name) == type for types in _TYPES) else None


def mixes_allocators(callees: Collection[str]) -> bool:
    """The generic ones are the user's own, and need not take what C's give."""
    return all(
        any(name in callees for name in own) for own in (_GENERIC_NAMES, _GENERIC_NAMES.values())
    )
