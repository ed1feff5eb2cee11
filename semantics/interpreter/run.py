"""The interpreter: it runs ops by their meanings, and is all that a meaning may use."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.memory import lifetimes
from mlir_prove.semantics.memory.arguments import Parameter, symbolic_buffers
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import (
    AnyValue,
    Leaf,
    Tensor,
    leaves_of,
)
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef

Observer = Callable[["Run", Operation, list[AnyValue]], list[AnyValue]]


class Run(RunState):
    """`observer` sees, and may replace, each op's results."""

    observer: Observer | None = None

    def place_buffers(self, buffers: dict[Parameter, Descriptor]) -> dict[str, Leaf]:
        return symbolic_buffers(self, buffers)

    def block(self, block: Block, arguments: Sequence[AnyValue] = ()) -> list[Any]:
        """Runs a block, and gives the operands of its terminator."""
        self.values.update(zip(block.arguments, arguments, strict=True))
        *body, terminator = block.operations
        for op in body:
            self.execute(op)
        lifetimes.may_copy(self, given := self.operands(terminator.operands))
        return given

    def execute(self, op: Operation) -> None:
        definition = registry.find(op.name)
        if definition is None:
            raise Unsupported(f"op '{op.name}'", op.position)
        self.step()
        self.note_work_over(self.scope)
        with self.memory.watched() if op in self.program.beside_dma else nullcontext():
            results = self.as_op(op, lambda: self._results(op, definition))
        if self.observer:
            results = self.observer(self, op, results)
        for declared, result in zip(op.results, results, strict=True):
            self._check(declared, result)
        self.values.update(zip(op.results, results, strict=True))

    def _results(self, op: Operation, definition: registry.Meaning) -> Sequence[AnyValue]:
        operands = self.operands(op.operands)
        used = [] if definition.forwards else leaves_of(operands)
        if definition.forwards:
            lifetimes.may_copy(self, operands)
        for leaf in used:
            self.use(leaf)
        hazards, checks = self.hazards, self.checks
        with lifetimes.in_use(self, used):
            returned = definition.function(self, op, *operands)
        if self.hazards > hazards or op.regions:
            self.require_real_shapes()
        if self.hazards > hazards or (op.regions and self.checks > checks):
            with self.on_entry():
                self._refuse_shapeless(used)
                if op.regions:
                    is_sound = ~(self._fault | self._shapeless)
                    self.maybe_undefined_unless(is_sound, "a region acts after its op's soft fault")
        if returned is None or isinstance(returned, Sequence):
            return lifetimes.inherited(self, op, returned or ())
        for tensor in [leaf for leaf in returned.leaves() if isinstance(leaf, Tensor)]:
            # These become the size and the strides of the tensor's buffer.
            for axis in range(tensor.rank if self.modelling.addresses else 1):
                with self.under(~tensor.broken):
                    self.assume_moderate(product(tensor.shape[axis:]))
        return lifetimes.inherited(self, op, [returned])

    def require_real_shapes(self) -> None:
        """What the source did for a made-up shape would pass for fact in all that follows."""
        if not (self.is_replaying or self.knows(~self._has_poison_operand)):
            subject = f"an operand of '{self.op.name}' in the source"
            raise Inexpressible(f"{subject} may be poison as a whole")

    def _refuse_shapeless(self, operands: Sequence[Leaf]) -> None:
        """What an op does for each element says nothing where the extents mean nothing."""
        for leaf in operands:
            if isinstance(leaf, MemRef):
                self.maybe_undefined_unless(~leaf.poison, "a poison memref is accessed")
            elif isinstance(leaf, Tensor):
                self.maybe_undefined_unless(~leaf.broken, "an op acts on a tensor with no shape")

    def _check(self, declared: Value, value: AnyValue) -> None:
        """Later ops take their width from the value, and its indices from the scope."""
        if not value.has_type(declared.type):
            raise TypeError(f"{declared.name} is given a value of another type")
        for leaf in value.leaves():
            leaf.check_scope(self.scope)

    def use(self, operand: AnyValue) -> None:
        """The op looks at `operand`, so it gives poison if that is poison as a whole."""
        for leaf in operand.leaves():
            if isinstance(leaf, MemRef):
                self.propagate_poison(leaf.poison, "a memref is poison")
            elif isinstance(leaf, Tensor):
                self.propagate_poison(leaf.broken, "a tensor is poison as a whole")
                lifetimes.use(self, leaf)
