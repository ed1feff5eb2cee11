"""The ways in which a lowered function takes its arguments and gives its results."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from mlir_prove.ir.llvm.builder import Builder
from mlir_prove.ir.llvm.conversion import POINTER, RANKED, lowered, pointer_into
from mlir_prove.ir.llvm.layout import leaf_positions
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.shapes import strides_and_offset
from mlir_prove.ir.types import FunctionType, MemRefType, StructType, Type

# A memref goes as the fields of its descriptor, as its one pointer, or as a pointer to the
# descriptor. With the last, a result that is a struct is stored through a first argument.
Style = Literal["expanded", "bare", "c"]

C_PREFIX = "_mlir_ciface_"


class Passing(NamedTuple):
    style: Style
    index_width: int

    def signature(self, type: FunctionType) -> FunctionType | None:
        """The lowering of `type`, if it has one."""
        if not all(map(self._whole, (*type.inputs, *type.results))):
            return None
        inputs = [part for input in type.inputs for part in self.parts(input)]
        results = self._packed(type.results)
        if self._stores_result(type):
            inputs, results = [POINTER, *inputs], ()
        return FunctionType(tuple(inputs), results)

    def parts(self, type: Type) -> list[Type]:
        """The arguments that one of `type` becomes."""
        whole = self._whole(type)
        assert whole is not None
        if not isinstance(type, MemRefType):
            return [whole]
        return [POINTER] if self.style == "c" else [leaf for _, leaf in leaf_positions(whole)]

    def uses_memory(self, type: FunctionType) -> bool:
        """Whether a descriptor or a result is handed over in memory."""
        memrefs = [t for t in (*type.inputs, *type.results) if isinstance(t, MemRefType)]
        is_behind_pointer = any(self.style == "c" or memref.shape is None for memref in memrefs)
        return is_behind_pointer or self._stores_result(type)

    def calling(self, callee: Operation, type: FunctionType, names: Sequence[str]) -> Operation:
        """A function of `type` that calls the lowered `callee`."""
        build = Builder(callee.position)
        arguments = [Value(*pair) for pair in zip(names, type.inputs, strict=True)]
        passed = [part for argument in arguments for part in self._passed(build, argument)]
        if self._stores_result(type):
            (packed,) = self._packed(type.results)
            build.call(callee, [room := build.alloca(packed), *passed])
            given: Sequence[Value] = [build.load(room, packed)]
        else:
            given = build.call(callee, passed)
        if len(type.results) > 1:
            given = [build.extract(given[0], [number]) for number in range(len(type.results))]
        results = [build.cast(*pair) for pair in zip(given, type.results, strict=True)]
        for value, own in zip(given, type.results, strict=True):
            if isinstance(own, MemRefType) and own.shape is None:
                build.free(build.extract(value, [RANKED]))
        return build.function(arguments, results)

    def called(self, callee: Operation, type: FunctionType) -> Operation:
        """A lowered function that calls `callee`, which has `type`."""
        build, own = Builder(callee.position), self.signature(type)
        assert own is not None
        arguments = [Value(f"%arg{number}", input) for number, input in enumerate(own.inputs)]
        rest = iter(arguments[self._stores_result(type) :])
        received = [self._received(build, rest, input) for input in type.inputs]
        if self._stores_result(type):
            # The callee may store the result before it has read all that it is given.
            build.keep_apart(arguments[0], [*arguments[1:], *[v for x in received for v in x]])
        given = build.call(callee, [value for value, _ in received])
        results = [build.cast(value, self._whole(value.type) or value.type) for value in given]
        if len(results) > 1:
            members = [((number,), value) for number, value in enumerate(results)]
            results = [build.aggregate(self._packed(type.results)[0], members)]
        if self._stores_result(type):
            build.store(results.pop(), arguments[0])
        return build.function(arguments, results)

    def _whole(self, type: Type) -> Type | None:
        if self.style != "bare" or not isinstance(type, MemRefType):
            return lowered(type, self.index_width)
        layout = strides_and_offset(type) if type.shape is not None else None
        is_static = layout and None not in (*(type.shape or ()), *layout.strides, layout.offset)
        return pointer_into(type) if is_static else None

    def _packed(self, results: Sequence[Type]) -> tuple[Type, ...]:
        types = tuple([self._whole(type) or type for type in results])
        return (StructType(types),) if len(types) > 1 else types

    def _stores_result(self, type: FunctionType) -> bool:
        packed = self._packed(type.results)
        return self.style == "c" and any(isinstance(result, StructType) for result in packed)

    def _passed(self, build: Builder, value: Value) -> list[Value]:
        whole = build.cast(value, self._whole(value.type) or value.type)
        if not isinstance(value.type, MemRefType):
            return [whole]
        if self.style == "c":
            build.store(whole, room := build.alloca(whole.type))
            return [room]
        return [build.extract(whole, position) for position, _ in leaf_positions(whole.type)]

    def _received(self, build: Builder, rest: Iterator[Value], type: Type) -> tuple[Value, Value]:
        """A value of `type`, and its lowering."""
        whole = self._whole(type) or type
        if not isinstance(type, MemRefType):
            given = next(rest)
        elif self.style == "c":
            given = build.load(next(rest), whole)
        else:
            members = [(position, next(rest)) for position, _ in leaf_positions(whole)]
            given = build.aggregate(whole, members)
        return build.cast(given, type), given
