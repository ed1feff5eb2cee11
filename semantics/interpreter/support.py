"""Whether everything in a program has a meaning."""

from mlir_prove.ir.llvm.layout import is_llvm_type, leaf_types
from mlir_prove.ir.operation import CUSTOM_TEXT, Operation
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.shapes import encoding_of
from mlir_prove.ir.syntax import UNREAD, print_type
from mlir_prove.ir.types import MemRefType, PointerType, TensorType, Type, VectorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.memory.layouts import is_strided
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.values import element_of, width_of

_HIGHEST_RANK = 32
# These have become other ops, wherever they have a meaning.
_LIFTED = ("llvm.br", "llvm.cond_br", "llvm.mlir.addressof", "llvm.return", "llvm.switch")


def require_support(program: Program) -> None:
    """Raises `Unsupported` for an op, attribute or type with no meaning, reachable or not."""
    require_known_ops(program)
    known: set[Type] = set()
    for op in program.operations:
        blocks = [block for region in op.regions for block in region.blocks]
        for value in (*op.results, *[a for block in blocks for a in block.arguments]):
            if value.type not in known:
                _require_type(value.type, op)
                known.add(value.type)


def require_known_ops(program: Program) -> None:
    for op in program.operations:
        if (
            UNREAD in op.attributes
            or CUSTOM_TEXT in op.attributes
            or registry.find(op.name) is None
        ):
            problem = "the custom syntax of " if registry.find(op.name) else ""
            raise Unsupported(f"{problem}op '{op.name}'", op.position)
    for op in program.operations:
        registry.require_known_attributes(op)
        if op.name in _LIFTED:
            raise Unsupported(f"op '{op.name}' in this place", op.position)
        _refuse_encoded_buffers(op)
        # A block's last op is not run, unless the op around it reads them all.
        regions = () if has_trait(op.name, "NoTerminator") else op.regions
        for end in [b.operations[-1] for r in regions for b in r.blocks if b.operations]:
            if not has_trait(end.name, "Terminator"):
                raise Unsupported(f"op '{end.name}' at the end of a block", end.position)


def _refuse_encoded_buffers(op: Operation) -> None:
    """An encoding changes no element, but may say how they lie in memory."""
    for value in (*op.operands, *op.results) if op.name.startswith("bufferization.") else ():
        if encoding_of(value.type):
            raise Unsupported(f"the encoding of {print_type(value.type)}", op.position)


def _require_type(type: Type, op: Operation) -> None:
    if is_llvm_type(type):
        for leaf in leaf_types(type):
            if not isinstance(element_of(leaf), PointerType):
                _require_type(leaf, op)
        return
    try:
        width_of(element_of(type))
    except Unsupported:
        raise Unsupported(f"type {print_type(type)}", op.position) from None
    if isinstance(type, MemRefType) and not is_strided(type):
        raise Unsupported(f"the layout of {print_type(type)}", op.position)
    if (
        isinstance(type, TensorType | VectorType | MemRefType)
        and len(type.shape or ()) > _HIGHEST_RANK
    ):
        raise Unsupported(f"a rank above {_HIGHEST_RANK}", op.position)
