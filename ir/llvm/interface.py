"""What a lowered function takes for granted of its arguments, judging by how it uses them."""

from collections.abc import Iterator, Sequence

from mlir_prove.ir.attributes import IntegerAttr, TypeAttr
from mlir_prove.ir.llvm.allocations import accesses, common_scalar, contents_of
from mlir_prove.ir.llvm.conversion import ALIGNED, INDEX_WIDTHS, OFFSET, widths_relating
from mlir_prove.ir.llvm.flow import CAST, Flow, Part
from mlir_prove.ir.llvm.layout import is_llvm_type
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import INDEX, IntegerType, MemRefType, StructType, Type


def widths_of_casts(ops: Sequence[Operation]) -> list[int]:
    """The widths of `index` that all the casts among `ops` allow."""
    casts = [op for op in ops if op.name == CAST and len(op.operands) == 1 == len(op.results)]
    pairs = {(op.operands[0].type, op.results[0].type) for op in casts}
    allowed = [widths_relating(*pair) or INDEX_WIDTHS for pair in pairs]
    return [width for width in INDEX_WIDTHS if all(width in own for own in allowed)]


def widths_of_constants(ops: Sequence[Operation]) -> list[int]:
    """A lowered constant still says that it was an `index`."""
    constants = [op for op in ops if op.name == "llvm.mlir.constant"]
    held = [(op.attributes["value"], op.results[0].type) for op in constants]
    types = {type for value, type in held if isinstance(value, IntegerAttr) and value.type == INDEX}
    return [width for width in INDEX_WIDTHS if IntegerType(width) in types]


def ignores_layouts(flow: Flow, descriptors: Sequence[Sequence[Value]]) -> bool:
    """Whether these expanded descriptors are used, but never with an offset or an inner stride."""
    aligned = {fields[ALIGNED] for fields in descriptors}
    telling = {field for fields in descriptors for field in (fields[OFFSET], fields[-1])}
    pointers = [pointer for pointer, _ in accesses(flow)]
    copies = [op for op in flow.operations if op.name == "llvm.intr.memcpy"]
    used: list[Part] = [
        (pointer, ()) for pointer in (*pointers, *[v for op in copies for v in op.operands[:2]])
    ]
    indices: list[Part] = [
        (index, ()) for pointer in pointers for index in _indices_behind(flow, pointer)
    ]
    for struct, type in _made_memrefs(flow):
        (indices if type.layout else used).append((struct, (OFFSET if type.layout else ALIGNED,)))
    is_used = any(root in aligned for part in used for root, _ in flow.roots(*part))
    return is_used and not any(root in telling for part in indices for root, _ in flow.roots(*part))


def _indices_behind(flow: Flow, pointer: Value) -> Iterator[Value]:
    while gep := flow.maker(pointer, "llvm.getelementptr"):
        pointer, *indices = gep.operands
        yield from indices


def _made_memrefs(flow: Flow) -> Iterator[tuple[Value, MemRefType]]:
    for op in flow.operations:
        if op.name == CAST and len(op.operands) == 1 == len(op.results):
            struct, type = op.operands[0], op.results[0].type
            if isinstance(struct.type, StructType) and isinstance(type, MemRefType):
                yield struct, type


def accessed_through_arguments(flow: Flow, function: Operation) -> set[Type]:
    """The types that are read or written where its arguments point."""
    uses: list[tuple[Part, Type]] = [((pointer, ()), type) for pointer, type in accesses(flow)]
    uses += [((struct, (ALIGNED,)), type.element) for struct, type in _made_memrefs(flow)]
    own = {*function.body.arguments}
    return {type for part, type in uses if any(root in own for root, _ in flow.roots(*part))}


def pointee(flow: Flow, value: Value, position: Sequence[int], of_arguments: Type) -> Type:
    """The scalars in the allocation that a pointer is likely to be into."""
    types = set()
    for root, _ in flow.roots(value, position):
        op = flow.makers.get(root)
        if op is None:
            types.add(of_arguments)
        elif op.name in ("llvm.alloca", "llvm.call"):
            types.add(contents_of(flow, op).cell or IntegerType(8))
        elif op.name == CAST and isinstance(type := op.operands[0].type, MemRefType):
            types.add(type.element)
    return types.pop() if len(types) == 1 else common_scalar(types)


def has_pointers(function: Operation) -> bool:
    """Whether it takes or gives a type that only LLVM has."""
    type = function.attribute("function_type", TypeAttr).type
    return any(map(is_llvm_type, (*getattr(type, "inputs", ()), *getattr(type, "results", ()))))
