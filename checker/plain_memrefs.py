"""Functions whose memrefs of vectors, tiled memrefs and packed ones are made plain."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.plain_memrefs import (
    Handles,
    Lanes,
    NotPlain,
    Packed,
    Retyping,
    Tiles,
    is_packed_in,
)
from mlir_prove.ir.shapes import element_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import LanesType, MemRefType, Type, VectorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.support import require_known_ops
from mlir_prove.semantics.state.program import Program, has_body, signature_of, symbol_name


def with_plain_memrefs(program: Program) -> Program:
    """Raises `Unsupported` for an op that could tell the two kinds of memref apart."""
    for function in (program.function, *_externals(program)):
        if any(isinstance(t, MemRefType) and Handles().plain(t) for t in _types(function)):
            raise Unsupported("a memref of memrefs that other code can see", function.position)
    for retyping in (Handles(), Tiles(), Lanes()):
        program = _retyped(program, retyping)
    for callee in _externals(program):
        if any(map(_vector_in, signature_of(callee).results)):
            subject = "a memref of vectors as the result of an external function"
            raise Unsupported(subject, callee.position)
    return program


def with_packed_arguments(source: Program, target: Program) -> Program:
    """`source`, with the narrow memrefs of its signature packed as the target has them."""
    pairs = zip(_types(source.function), _types(target.function), strict=False)
    rows = {
        old: new for old, new in pairs if isinstance(new, MemRefType) and is_packed_in(old, new)
    }
    if not rows:
        return source
    # Arguments may overlap only if they have one type of element, so that must stay so.
    narrow = {element_of(type) for type in rows}
    shared = [
        t for t in _types(source.function) if isinstance(t, MemRefType) and t.element in narrow
    ]
    is_uniform = len({(t.element, rows.get(t, t).element) for t in shared}) == len(narrow)
    if not is_uniform or _externals(source) or "memref.get_global" in source.op_names:
        subject = (
            "a packed argument beside one that is packed otherwise, a global or an external call"
        )
        raise Unsupported(subject, source.function.position)
    return _retyped(source, Packed(rows))


def _retyped(program: Program, retyping: Retyping) -> Program:
    if not any(map(retyping.changed_by, program.operations)):
        return program
    require_known_ops(program)
    try:
        new = list(map(retyping.symbol, program.used))
    except NotPlain as refused:
        subject = f"op '{refused.op.name}' on {print_type(refused.type)}"
        raise Unsupported(subject, refused.op.position) from None
    named = {name: op for op in new if (name := symbol_name(op)) is not None}
    return Program(new[0], program.symbols | named)


def require_same_vectors(source: Program, target: Program) -> None:
    """Other code sees the padding, so a buffer that it shares must keep its type of vector."""
    for old, new in _shared_functions(source, target):
        if _vectors(old) != _vectors(new):
            subject = f"a change to the memrefs of vectors of @{symbol_name(new)}"
            raise Unsupported(subject, new.position)


def require_same_tiles(source: Program, target: Program) -> None:
    """A tiled memref in a signature stays as it is, or is normalised."""
    for old, new in _shared_functions(source, target):
        before, after = _types(old), _types(new)
        for number, type in enumerate(after):
            is_tiled = isinstance(type, MemRefType) and Tiles().plain(type)
            if is_tiled and before[number : number + 1] != [type]:
                subject = f"a change to the tiled memrefs of @{symbol_name(new)}"
                raise Unsupported(subject, new.position)


def _shared_functions(source: Program, target: Program) -> list[tuple[Operation, Operation]]:
    """The two versions of each function whose signature other code relies on."""
    callees = {symbol_name(callee): callee for callee in _externals(source)}
    kept = [callee for callee in _externals(target) if symbol_name(callee) in callees]
    return [(source.function, target.function), *[(callees[symbol_name(c)], c) for c in kept]]


def _types(function: Operation) -> list[Type]:
    return [*signature_of(function).inputs, *signature_of(function).results]


def _externals(program: Program) -> list[Operation]:
    return [op for op in program.used if op.name == "func.func" and not has_body(op)]


def _vector_in(type: Type) -> VectorType | None:
    return type.vector if isinstance(type, LanesType) else None


def _vectors(function: Operation) -> list[list[VectorType | None]] | None:
    signature = signature_of(function)
    found = [list(map(_vector_in, types)) for types in (signature.inputs, signature.results)]
    return found if any(map(any, found)) else None
