"""Unknown ops for which an external call cannot stand."""

from collections.abc import Sequence

from mlir_prove.ir.graphs import definitions
from mlir_prove.ir.opaque.tokens import is_token
from mlir_prove.ir.operation import UNREAD, Operation, Region, Value
from mlir_prove.ir.schema import DIALECTS, has_trait, schema_of
from mlir_prove.ir.types import MemRefType, TensorType

# MLIR's other dialects. They have ops that free buffers, keep pointers and start threads.
_UPSTREAM = """
    acc amdgpu amx arm_neon arm_sme arm_sve async dlti emitc gpu irdl llvm mesh ml_program
    mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl shape shard smt sparse_tensor spirv tosa
    transform vcix wasmssa x86vector xegpu xevm
"""
# Their pointers may be into the stack, which they can also pop.
_WITH_POINTERS = ("llvm", "ptr")


def is_beyond_a_call(op: Operation, handed_on: Sequence[Value]) -> bool:
    """`op` is unknown, or is known but for the types that it is used on.

    `handed_on` is what a terminator gives its successors, or the op whose region it leaves.
    """
    dialect, values = op.name.partition(".")[0], (*op.operands, *op.results, *handed_on)
    arguments = [v for region in op.regions for b in region.blocks[:1] for v in b.arguments]
    given = [*op.results, *handed_on, *arguments]
    has_buffers = any(isinstance(value.type, MemRefType) for value in values)
    if UNREAD in op.attributes or (dialect in DIALECTS and schema_of(op.name) is None):
        return True
    if dialect in _WITH_POINTERS and any(is_token(value.type) for value in values):
        return True
    if dialect in DIALECTS or dialect in _UPSTREAM.split():
        return has_buffers or bool(op.regions or op.successors)
    # Later ops could reach a buffer through a token that is made of it.
    takes_buffers = any(_is_buffer(value) for value in (*op.operands, *captured(op)))
    if (takes_buffers or _yields_buffers(op)) and any(is_token(value.type) for value in given):
        return True
    # What leaves a region may come back as a result, which no call would allow.
    if _yields_buffers(op) and any(map(_is_buffer, given)):
        return True
    return any(map(is_graph, op.regions)) or _disturbs_outer_buffers(op, arguments)


def captured(op: Operation) -> list[Value]:
    """The values from outside that the regions of `op` use."""
    inner = [each for each in op.walk() if each is not op]
    blocks = [block for each in op.walk() for region in each.regions for block in region.blocks]
    own = {value for block in blocks for value in definitions(block)}
    return list({value: None for each in inner for value in each.operands if value not in own})


def _is_buffer(value: Value) -> bool:
    return isinstance(value.type, MemRefType) and not is_token(value.type)


def is_graph(region: Region) -> bool:
    """Whether an op in it uses a value that comes later."""
    ops = region.blocks[0].operations if len(region.blocks) == 1 else ()
    later = {result for op in ops for result in op.results}
    for op in ops:
        if any(not later.isdisjoint(inner.operands) for inner in op.walk()):
            return True
        later.difference_update(op.results)
    return False


def _disturbs_outer_buffers(op: Operation, arguments: Sequence[Value]) -> bool:
    """One run of a region stands for all, if it can only change the elements of outer views."""
    inner = list(op.walk())
    if any(each.name.startswith("bufferization.") for each in inner):
        return True
    if not any(isinstance(v.type, MemRefType | TensorType) for v in (*captured(op), *arguments)):
        return False
    return any(
        each.name in ("func.call", "memref.dealloc", "memref.realloc")
        or has_trait(each.name, "Reinterprets")
        for each in inner
    )


def _yields_buffers(op: Operation) -> bool:
    ends = [b.operations[-1] for region in op.regions for b in region.blocks if b.operations]
    return any(_is_buffer(value) for end in ends if not end.successors for value in end.operands)
