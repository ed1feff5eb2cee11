"""The interpreter: it runs ops by their meanings, and is all that a meaning may use."""

from collections.abc import Callable, Sequence
from typing import Any

from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.memory import lifetimes
from mlir_prove.semantics.memory.arguments import Parameter, symbolic_buffers
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.terms.scopes import check_bound
from mlir_prove.semantics.values import (
    AnyValue,
    Scalar,
    Tensor,
    element_of,
)
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef

Observer = Callable[["Run", Operation, list[AnyValue]], list[AnyValue]]


class Run(RunState):
    """`observer` sees, and may replace, each op's results."""

    observer: Observer | None = None

    def place_buffers(self, buffers: dict[Parameter, Descriptor]) -> dict[str, AnyValue]:
        return symbolic_buffers(self, buffers)

    def block(self, block: Block, arguments: Sequence[AnyValue] = ()) -> list[Any]:
        """Runs a block, and gives the operands of its terminator."""
        self.values.update(zip(block.arguments, arguments, strict=True))
        *body, terminator = block.operations
        for op in body:
            self.execute(op)
        return self.operands(terminator.operands)

    def execute(self, op: Operation) -> None:
        definition = registry.find(op.name)
        if definition is None:
            raise Unsupported(f"op '{op.name}'", op.position)
        self.step()
        results = self.as_op(op, lambda: self._results(op, definition))
        if self.observer:
            results = self.observer(self, op, results)
        for declared, result in zip(op.results, results, strict=True):
            self._check(declared, result)
        self.values.update(zip(op.results, results, strict=True))

    def _results(self, op: Operation, definition: registry.Meaning) -> Sequence[AnyValue]:
        operands = self.operands(op.operands)
        if not definition.forwards:
            for operand in operands:
                self.use(operand)
        returned = definition.function(self, op, *operands)
        if isinstance(returned, Tensor):
            # These become the size and the strides of the tensor's buffer.
            for axis in range(returned.rank if self.modelling.addresses else 1):
                self.moderate(product(returned.shape[axis:]))
        results = [returned] if isinstance(returned, Scalar | Tensor | MemRef) else returned or ()
        return lifetimes.inherited(self, op, results)

    def _check(self, declared: Value, value: AnyValue) -> None:
        """Later ops take their width from the value, and its indices from the scope."""
        held = value if isinstance(value, Scalar) else value.element
        if (held.type if isinstance(held, Scalar) else held) != element_of(declared.type):
            raise TypeError(f"{declared.name} is given a value of another type")
        if isinstance(value, Scalar):
            check_bound((value.term, value.poison), self.scope)
        elif isinstance(value, Tensor):
            check_bound((*value.shape, value.broken), self.scope)
            check_bound((value.element.term, value.element.poison), (*self.scope, *value.indices))
        else:
            check_bound((*value.descriptor.fields, value.poison), self.scope)

    def use(self, operand: AnyValue) -> None:
        """The op looks at `operand`, so it gives poison if that is poison as a whole."""
        if isinstance(operand, MemRef):
            self.pass_on(operand.poison, "a memref is poison")
        elif isinstance(operand, Tensor):
            self.pass_on(operand.broken, "a tensor is poison as a whole")
            lifetimes.use(self, operand)
