"""What a lowered function takes for granted of its arguments, judging by how it uses them."""

from collections.abc import Iterator, Sequence

from mlir_prove.ir.attributes import IntegerAttr, TypeAttr
from mlir_prove.ir.llvm.allocations import accesses, common_scalar, contents_of
from mlir_prove.ir.llvm.conversion import (
    ALIGNED,
    INDEX_WIDTHS,
    OFFSET,
    is_ranked_descriptor,
    widths_relating,
)
from mlir_prove.ir.llvm.flow import CAST, Flow, Part, element_type
from mlir_prove.ir.llvm.layout import bits_in, is_llvm_type, leaf_positions, leaf_types, size_of
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.types import (
    INDEX,
    FloatType,
    FunctionType,
    IntegerType,
    MemRefType,
    StructType,
    Type,
)

_BYTE = IntegerType(8)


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


def is_unused(flow: Flow, value: Value) -> bool:
    """Whether it is at most put in structs that nothing uses, or handed to what does not use it."""
    takers = [user.results[0] for user in flow.users[value] if user.name == "llvm.insertvalue"]
    takers += flow.parameters_given(value)
    is_only_passed = len(takers) == len(flow.users[value])
    return is_only_passed and all(is_unused(flow, taker) for taker in takers)


def with_memrefs_that_it_casts(flow: Flow, function: Operation) -> FunctionType | None:
    """Its type before the lowering, if it makes memrefs of its pointers as soon as it starts."""
    arguments, inputs = list(function.body.arguments), list[Type]()
    casts = [op for op in function.body.operations if op.name == CAST and len(op.operands) == 1]
    made = {}
    for struct, type in [(op.operands[0], op.results[0].type) for op in casts if op.results]:
        if isinstance(struct.type, StructType) and isinstance(type, MemRefType):
            parts = [flow.member(struct, position) for position, _ in leaf_positions(struct.type)]
            if not any(position for _, position in parts):
                made[tuple([value for value, _ in parts])] = type
    while arguments:
        fields = next((own for own in made if list(own) == arguments[: len(own)]), ())
        if not fields and is_llvm_type(arguments[0].type) and not is_unused(flow, arguments[0]):
            return None
        inputs.append(made[fields] if fields else arguments[0].type)
        del arguments[: len(fields) or 1]
    ends = [block.operations[-1] for block in function.regions[0].blocks]
    returns = [end for end in ends if end.name == "func.return"]
    # The results are cast to these types, which would leave out the inputs on which that fails.
    results = {tuple(_results_before(flow, end.operands)) for end in returns}
    if len(results) != 1 or not any(isinstance(input, MemRefType) for input in inputs):
        return None
    return FunctionType(tuple(inputs), results.pop())


def _results_before(flow: Flow, returned: Sequence[Value]) -> Iterator[Type]:
    """A struct that no cast has made holds several results."""
    for value in returned:
        members: list[tuple[Part, Type]] = [((value, ()), value.type)]
        is_packed = flow.maker(value, "llvm.insertvalue") and not is_ranked_descriptor(value.type)
        if isinstance(value.type, StructType) and is_packed:
            fields = enumerate(value.type.fields or ())
            members = [(flow.member(value, (number,)), type) for number, type in fields]
        for (member, position), type in members:
            cast = None if position else flow.maker(member, CAST)
            is_memref = cast and isinstance(cast.operands[0].type, MemRefType)
            yield cast.operands[0].type if cast and is_memref else type


def accessed_through_arguments(flow: Flow, function: Operation) -> set[Type]:
    """The types that are read or written where its arguments point."""
    uses: list[tuple[Part, Type]] = [((pointer, ()), type) for pointer, type in accesses(flow)]
    uses += [((struct, (ALIGNED,)), type.element) for struct, type in _made_memrefs(flow)]
    for op in flow.operations:
        if op.name == "llvm.intr.memcpy":
            geps = [(end, flow.maker(end, "llvm.getelementptr")) for end in op.operands[:2]]
            uses += [((end, ()), _whole(element_type(gep)) if gep else _BYTE) for end, gep in geps]
        elif _is_underaligned(op):
            uses += [((operand, ()), _BYTE) for operand in op.operands]
    own = {*function.body.arguments}
    return {type for part, type in uses if any(root in own for root, _ in flow.roots(*part))}


def _whole(type: Type) -> Type:
    """A copy of elements with spare bits copies those too."""
    is_scalar = isinstance(type, FloatType | IntegerType)
    return type if is_scalar and bits_in(type) == 8 * size_of(type) else _BYTE


def _is_underaligned(op: Operation) -> bool:
    """Whether it accesses scalars that may lie across two elements of their type."""
    alignment = op.attributes.get("alignment") if op.name.startswith("llvm.") else None
    is_compressed = op.name.endswith((".expandload", ".compressstore"))
    if not (isinstance(alignment, IntegerAttr) or is_compressed) or op.name == "llvm.alloca":
        return False
    types = [leaf for v in (*op.operands, *op.results) for leaf in leaf_types(v.type)]
    numbers = [t for t in map(scalar_of, types) if isinstance(t, FloatType | IntegerType)]
    given = alignment.value if isinstance(alignment, IntegerAttr) else 1
    return any(given < size_of(number) for number in numbers)


def pointee(flow: Flow, value: Value, position: Sequence[int], of_arguments: Type) -> Type:
    """The scalars in the allocation that a pointer is likely to be into."""
    types = set()
    for root, _ in flow.roots(value, position):
        op = flow.makers.get(root)
        if op is None:
            types.add(of_arguments)
        elif op.name in ("llvm.alloca", "llvm.call"):
            types.add(contents_of(flow, op).cell or _BYTE)
        elif op.name == CAST and isinstance(type := op.operands[0].type, MemRefType):
            types.add(type.element)
    return types.pop() if len(types) == 1 else common_scalar(types)


def has_pointers(function: Operation) -> bool:
    """Whether it takes or gives a type that only LLVM has."""
    type = function.attribute("function_type", TypeAttr).type
    return any(map(is_llvm_type, (*getattr(type, "inputs", ()), *getattr(type, "results", ()))))
