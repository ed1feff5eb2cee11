"""Parts of scalable vectors. MLIR defines these ops by LLVM's intrinsics."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type, VectorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives import shaping
from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.node import Term, integer
from mlir_prove.semantics.values import Index, Scalar, Tensor, choose


def _start(run: Run, position: int, part: Type) -> Term:
    assert isinstance(part, VectorType)
    if position < 0 or position % part.shape[0]:
        raise Unsupported("a position that is not a multiple of the length of the part")
    return shaping.vscale(run) * position if part.scalable_axes else integer(position)


@meaning("vector.scalable.extract")
def extract(run: Run, op: Operation, source: Tensor, pos: int) -> Tensor:
    """The lanes from `pos`, times `vscale` for a scalable part. All poison if some are outside."""
    type = op.results[0].type
    start, shape = _start(run, pos, type), shaping.extents(run, type)
    is_outside = start + shape[0] > source.shape[0]
    return run.tabulate(shape, lambda i: source[[start + i[0]]].poisoned(is_outside))


@meaning("vector.scalable.insert")
def insert(run: Run, op: Operation, value_to_store: Tensor, dest: Tensor, pos: int) -> Tensor:
    """Replaces the lanes that `scalable.extract` gives. All poison if some are outside."""
    return replaced(run, dest, value_to_store, op.operands[0].type, pos)


def replaced(run: Run, whole: Tensor, part: Tensor, type: Type, position: int) -> Tensor:
    """`type` is the part's."""
    start, length = _start(run, position, type), part.shape[0]
    is_outside = start + length > whole.shape[0]

    def lane(index: Index) -> Scalar:
        inner = index[0] - start
        return choose(within(inner, length), part[[inner]], whole[index]).poisoned(is_outside)

    return run.tabulate(whole.shape, lane)
