"""One use of a plugin's op, as a call of the function that fits it."""

from collections.abc import Sequence

from mlir_prove.checker.plugins.definitions import IGNORES, Overload, Overloads
from mlir_prove.ir.attributes import SymbolRef
from mlir_prove.ir.constants import Constant, as_constant
from mlir_prove.ir.operation import CUSTOM_TEXT, UNREAD, Operation, Value
from mlir_prove.ir.shapes import encoding_of, scalar_of, strides_and_offset
from mlir_prove.ir.syntax import print_attribute, print_type
from mlir_prove.ir.types import MemRefType, TensorType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.state.program import signature_of, symbol_name


class _Misfit(Exception):
    """Why a function is not the meaning of an op."""


def as_call(op: Operation, meaning: Overloads) -> tuple[Overload, list[Operation]]:
    """The first function that fits `op`, and the ops that call it. Raises `Unsupported`."""
    if UNREAD in op.attributes or CUSTOM_TEXT in op.attributes:
        raise Unsupported(f"the custom syntax of op '{op.name}'", op.position)
    if op.regions or op.successors:
        raise Unsupported(f"a region or a successor of op '{op.name}'", op.position)
    misfits = []
    for overload in meaning.functions:
        try:
            return overload, _calling(op, overload)
        except _Misfit as misfit:
            misfits.append(f"@{symbol_name(overload.written)} {misfit}")
    subject = f"a use of op '{op.name}' that its plugin does not cover ({'; '.join(misfits)})"
    raise Unsupported(subject, op.position)


def _calling(op: Operation, overload: Overload) -> list[Operation]:
    signature = signature_of(overload.function)
    pairs = list(zip(overload.receives, signature.inputs, strict=True))
    taken = [type for name, type in pairs if name is None]
    given, results = [[value.type for value in values] for values in (op.operands, op.results)]
    if len(taken) != len(given) or not all(map(_covers, taken, given)):
        raise _Misfit(f"takes {_listed(taken)}, not {_listed(given)}")
    if len(results) != len(signature.results) or not all(
        _covers(own, wanted) or _covers(wanted, own)
        for own, wanted in zip(signature.results, results, strict=True)
    ):
        raise _Misfit(f"returns {_listed(signature.results)}, not {_listed(results)}")
    _require_all_heeded(op, overload)
    ops: list[Operation] = []

    def made(
        name: str, operands: tuple[Value, ...], result: Value, **attributes: Constant
    ) -> Value:
        ops.append(Operation(name, operands, (result,), attributes, position=op.position))
        return result

    def cast(value: Value, result: Value) -> Value:
        dialect = "tensor" if isinstance(value.type, TensorType) else "memref"
        return made(f"{dialect}.cast", (value,), result)

    operands, arguments = iter(op.operands), []
    for name, type in pairs:
        if name is None:
            value = next(operands)
        else:
            held = _attribute(op, name, type)
            value = made("arith.constant", (), Value("%attribute", held.type), value=held)
        arguments.append(value if value.type == type else cast(value, Value(value.name, type)))
    returned = [
        result if result.type == type else Value(result.name, type)
        for result, type in zip(op.results, signature.results, strict=True)
    ]
    callee = {"callee": SymbolRef((overload.function.string("sym_name"),))}
    ops.append(Operation("func.call", (*arguments,), (*returned,), callee, position=op.position))
    for value, result in zip(returned, op.results, strict=True):
        if value is not result:
            cast(value, result)
    return ops


def _require_all_heeded(op: Operation, overload: Overload) -> None:
    for name, value in overload.when.items():
        if op.attributes.get(name) != value:
            raise _Misfit(f"needs {name} = {print_attribute(value)}")
    for name in op.attributes:
        if name not in (*overload.receives, *overload.when, *overload.ignores):
            raise _Misfit(f"does not receive the attribute '{name}', and has no {IGNORES} for it")


def _attribute(op: Operation, name: str, type: Type) -> Constant:
    if name not in op.attributes:
        raise _Misfit(f"needs the attribute '{name}'")
    value = as_constant(op.attributes[name], scalar_of(type))
    if value is None or not _covers(type, value.type):
        found = print_type(value.type) if value else print_attribute(op.attributes[name])
        raise _Misfit(f"takes '{name}' as {print_type(type)}, not {found}")
    return value


def _covers(general: Type, specific: Type) -> bool:
    """Whether each value of `specific` is one of `general`, so that the cast cannot fail."""
    if general == specific:
        return True
    if not isinstance(general, TensorType | MemRefType) or not isinstance(specific, type(general)):
        return False
    if (general.element, encoding_of(general)) != (specific.element, encoding_of(specific)):
        return False
    if general.shape is not None and not _matches(general.shape, specific.shape):
        return False
    if not isinstance(general, MemRefType) or not isinstance(specific, MemRefType):
        return True
    if general.memory_space != specific.memory_space:
        return False
    if general.shape is None or general.layout is None:
        # No layout says that there are no gaps, which `?` strides do not.
        return general.shape is None or specific.layout is None
    open, known = strides_and_offset(general), strides_and_offset(specific)
    return bool(
        open and known and _matches((open.offset, *open.strides), (known.offset, *known.strides))
    )


def _matches(pattern: Sequence[int | None], actual: Sequence[int | None] | None) -> bool:
    if actual is None or len(pattern) != len(actual):
        return False
    return all(wanted in (None, found) for wanted, found in zip(pattern, actual, strict=True))


def _listed(types: Sequence[Type]) -> str:
    return f"({', '.join(map(print_type, types))})"
