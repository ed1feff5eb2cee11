"""The destinations that the source has, and what the target's text says of each."""

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from mlir_prove.checker.destinations.conflicts import named
from mlir_prove.checker.destinations.origins import Origin, Origins, Prediction
from mlir_prove.checker.destinations.uses import MATERIALIZE, is_tensor
from mlir_prove.checker.pair import Pair
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import MemRefType, TensorType
from mlir_prove.semantics.state.program import has_body, signature_of


@frozen(eq=False)
class Promise:
    """`about` is the number of a result, or a materialization.

    `old` and `new` are its origins on the two sides; a materialization has no `new`. An `open`
    promise takes a run to settle.
    """

    about: int | Operation
    old: Origin
    new: Origin
    status: Literal["kept", "lost", "open"]

    @property
    def subject(self) -> str:
        if isinstance(self.about, int):
            return f"result {self.about}"
        return f"the value of {named(self.about)}"


class Promises:
    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.source, self.target = Prediction(pair.source), Prediction(pair.target)
        self.unsettled = [p for p in self._all() if p.status != "kept"]

    def counterpart(self, argument: Value) -> Value:
        position = self.pair.source.function.body.arguments.index(argument)
        return self.pair.target.function.body.arguments[position]

    def failure(self, promise: Promise, argument: Value) -> str:
        """How `promise` is broken, as the words that follow its subject."""
        if isinstance(promise.about, Operation):
            return f"never reaches its destination {argument.name}"
        text = f"leaves its destination {argument.name}"
        if promise.old.writer is not None:
            text += f", where {named(promise.old.writer)} put it"
        own, new = self.pair.target.function.body.arguments, promise.new
        names = [parameter.name for parameter in self.pair.target_parameters]
        or_copy = ", or a clone" * ("bufferization.clone" in self.pair.target.op_names)
        places = [new.elsewhere] if new.elsewhere else []
        for other in sorted(new.arguments, key=own.index):
            if other is not self.counterpart(argument):
                places.append(names[own.index(other)])
            elif not new.is_whole or not promise.old.is_whole:
                places.append(f"other elements of {argument.name}{or_copy}")
        if new.obstacle is not None:
            places.append(f"the buffer that {named(new.obstacle)} gives")
        return f"{text}: it is now in {' or '.join(places) or 'another buffer'}"

    def _all(self) -> Iterator[Promise]:
        program, signature = self.pair.source, signature_of(self.pair.source.function)
        if not any(isinstance(type, TensorType | MemRefType) for type in signature.inputs):
            return
        for number, type in enumerate(signature.results):
            if isinstance(type, TensorType) and 0 not in shape_of(type):
                old = self.source.entry.result(number)
                if old.arguments or old.obstacle:
                    yield self._of_result(number, old)
        for function in program.used if MATERIALIZE in program.op_names else ():
            if function.name == "func.func" and has_body(function):
                yield from self._materializations(self.source.of(function))

    def _materializations(self, origins: Origins) -> Iterator[Promise]:
        returned = origins.returned or () if origins is self.source.entry else ()
        for op in origins.uses.ops:
            # One that is returned as it is has the result's promise.
            if op.name == MATERIALIZE and op.results and op.results[0] not in returned:
                old = origins[op.results[0]]
                if old.arguments or old.obstacle:
                    yield Promise(op, old, Origin(), "open")

    def _of_result(self, number: int, old: Origin) -> Promise:
        delivery, target = self.pair.convention.deliveries[number], self.target.entry
        if delivery.by == "result":
            new = target.result(delivery.position)
        else:
            new = target[target.function.body.arguments[delivery.position]]
        wanted = {self.counterpart(argument) for argument in old.arguments}
        status: Literal["kept", "lost", "open"] = "open"
        if old.obstacle or new.obstacle or delivery.by == "out":
            pass
        elif old.is_whole and new.is_whole and wanted == new.arguments:
            status = "kept"
        elif len(wanted) == 1 and not old.elsewhere and wanted.isdisjoint(new.arguments):
            status = "lost"
        return Promise(number, old, new, status)

    def unpredictable(self, promise: Promise) -> Operation | None:
        """An op that keeps a tensor's buffer from being predicted. A run looks a memref up."""
        if promise.old.obstacle is not None:
            return promise.old.obstacle
        target = self.target.entry
        if isinstance(promise.about, Operation):
            tensors = [value for value in target.uses.owner if is_tensor(value)]
            return next(filter(None, [target[value].obstacle for value in tensors]), None)
        delivery = self.pair.convention.deliveries[promise.about]
        types = signature_of(target.function).results
        is_predicted = delivery.by == "result" and isinstance(types[delivery.position], TensorType)
        return promise.new.obstacle if is_predicted else None
