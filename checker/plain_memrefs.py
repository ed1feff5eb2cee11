"""Functions whose memrefs of vectors, and tiled memrefs, are made strided ones of scalars."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.plain_memrefs import Lanes, NotPlain, Tiles
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import LanesType, Type, VectorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.support import require_known_ops
from mlir_prove.semantics.state.program import Program, has_body, signature_of, symbol_name


def with_plain_memrefs(program: Program) -> Program:
    """Raises `Unsupported` for an op that could tell the two kinds of memref apart."""
    for retyping in (Tiles, Lanes):
        if not any(map(retyping.changed_by, program.operations)):
            continue
        require_known_ops(program)
        try:
            new = [retyping(symbol).symbol() for symbol in program.used]
        except NotPlain as refused:
            subject = f"op '{refused.op.name}' on {print_type(refused.type)}"
            raise Unsupported(subject, refused.op.position) from None
        named = {name: op for op in new if (name := symbol_name(op)) is not None}
        program = Program(new[0], program.symbols | named)
    for callee in _externals(program):
        if any(map(_vector_in, signature_of(callee).results)):
            subject = "a memref of vectors as the result of an external function"
            raise Unsupported(subject, callee.position)
    return program


def require_same_vectors(source: Program, target: Program) -> None:
    """Other code sees the padding, so a buffer that it shares must keep its type of vector."""
    callees = {symbol_name(callee): callee for callee in _externals(source)}
    pairs = [(callees.get(symbol_name(callee)), callee) for callee in _externals(target)]
    for old, new in [(source.function, target.function), *pairs]:
        if old is not None and _vectors(old) != _vectors(new):
            subject = f"a change to the memrefs of vectors of @{symbol_name(new)}"
            raise Unsupported(subject, new.position)


def _externals(program: Program) -> list[Operation]:
    return [op for op in program.used if op.name == "func.func" and not has_body(op)]


def _vector_in(type: Type) -> VectorType | None:
    return type.vector if isinstance(type, LanesType) else None


def _vectors(function: Operation) -> list[list[VectorType | None]] | None:
    signature = signature_of(function)
    found = [list(map(_vector_in, types)) for types in (signature.inputs, signature.results)]
    return found if any(map(any, found)) else None
