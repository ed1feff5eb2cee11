"""A function together with all that it uses."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from mlir_prove.ir.attributes import StringAttr, SymbolRef, TypeAttr
from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.dma import transfers
from mlir_prove.ir.inherent import without_discardable
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import FunctionType, IntegerType, MemRefType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.values import element_of, holds_floats

if TYPE_CHECKING:
    from mlir_prove.ir.llvm.flow import Flow


def symbol_name(op: Operation) -> str | None:
    name = op.attributes.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def symbols_of(module: Operation) -> dict[str, Operation]:
    ops = [op for block in module.regions[0].blocks for op in block.operations]
    return {name: op for op in ops if (name := symbol_name(op)) is not None}


def variable_named_by(op: Operation) -> str | None:
    """TOSA names a variable by a string."""
    is_access = op.name in ("tosa.variable_read", "tosa.variable_write")
    name = op.attributes.get("name")
    return name.value if is_access and isinstance(name, StringAttr) else None


def named_by(op: Operation) -> list[str]:
    if op.name in _REFERRING:
        return [a.path[0] for a in op.attributes.values() if isinstance(a, SymbolRef)]
    return [] if (name := variable_named_by(op)) is None else [name]


def signature_of(function: Operation) -> FunctionType:
    signature = function.attribute("function_type", TypeAttr).type
    if not isinstance(signature, FunctionType):
        raise function.invalid("needs a function type")
    return signature


def has_body(function: Operation) -> bool:
    return bool(function.regions and function.regions[0].blocks)


# Ops compare by identity, so all programs of a module must share one copy of each symbol.
_stripped: WeakKeyDictionary[Operation, Operation | None] = WeakKeyDictionary()


def _as_run(symbol: Operation) -> Operation:
    if symbol not in _stripped:
        copy = without_discardable(symbol)
        _stripped[symbol] = None if copy is symbol else copy
    return _stripped[symbol] or symbol


class Symbols(Mapping[str, Operation]):
    """A module's symbols as they are run. It is a view, since each function has one."""

    def __init__(self, written: Mapping[str, Operation]) -> None:
        self._written = written

    def __getitem__(self, name: str) -> Operation:
        return _as_run(self._written[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def __len__(self) -> int:
        return len(self._written)

    def __or__(self, more: Mapping[str, Operation]) -> "Symbols":
        return Symbols(ChainMap(dict(more), self._written))  # type: ignore[arg-type]


class Program:
    """`symbols` are those of the module that holds `function`.

    Built-in ops lose their discardable attributes here, so no meaning can obey one. `written` is
    the function as that module holds it.
    """

    def __init__(self, function: Operation, symbols: Mapping[str, Operation]) -> None:
        self.written, self.symbols = function, Symbols(symbols)

    @cached_property
    def function(self) -> Operation:
        return _as_run(self.written)

    def resolve(self, op: Operation, attribute: str) -> Operation:
        path = op.attribute(attribute, SymbolRef).path
        found = self.symbols.get(path[0]) if len(path) == 1 else None
        if found is None:
            raise Unsupported(f"the reference to @{'::@'.join(path)}", op.position)
        return found

    @cached_property
    def used(self) -> list[Operation]:
        """The function, then the functions and globals that it reaches."""
        used = {self.function: None}
        pending = [self.function]
        while pending:
            for op in pending.pop().walk():
                for name in named_by(op):
                    if (found := self.symbols.get(name)) and found not in used:
                        used[found] = None
                        pending.append(found)
        return list(used)

    @cached_property
    def operations(self) -> list[Operation]:
        return [op for symbol in self.used for op in symbol.walk()]

    @cached_property
    def op_names(self) -> frozenset[str]:
        return frozenset(op.name for op in self.operations)

    @cached_property
    def counterparts(self) -> frozenset[str]:
        """The names of its ops, with each lowered one under that of the op that it comes from."""
        return frozenset(map(counterpart, self.op_names))

    @cached_property
    def flow(self) -> "Flow":
        from mlir_prove.ir.llvm.flow import Flow

        return Flow(self.used)

    def has_op_with(self, trait: str) -> bool:
        return any(has_trait(name, trait) for name in self.op_names)

    @cached_property
    def releases_buffers(self) -> bool:
        gives = [op for op in self.operations if op.name == "bufferization.to_tensor"]
        return any("writable" in op.attributes for op in gives)

    @cached_property
    def _transfers(self) -> list[tuple[Operation, ...]]:
        blocks = [b for op in self.operations for region in op.regions for b in region.blocks]
        return [ops for block in blocks for ops in transfers(block)]

    @cached_property
    def dma_starts(self) -> dict[Operation, Operation]:
        """The start of each DMA, by its wait."""
        return {ops[-1]: ops[0] for ops in self._transfers}

    @cached_property
    def beside_dma(self) -> frozenset[Operation]:
        """The ops between the start of a DMA and its wait."""
        return frozenset(op for ops in self._transfers for op in ops[1:-1])

    @cached_property
    def external_elements(self) -> list[Type]:
        """The element types of the buffers that external functions give back."""
        externals = [op for op in self.used if op.name == "func.func" and not has_body(op)]
        results = [type for op in externals for type in signature_of(op).results]
        return list({type.element: None for type in results if isinstance(type, MemRefType)})

    @cached_property
    def shows_nan_bits(self) -> bool:
        """Whether some op can tell one NaN from another."""
        casts = [op for op in self.operations if has_trait(op.name, "Bitcast")]
        views = [op for op in self.operations if op.name == "memref.view"]
        views = [view for view in views if not self._is_only_view(view)]
        types = [op.operands[0].type for op in casts] + [op.results[0].type for op in views]
        values = [v for op in self.operations for v in (*op.operands, *op.results)]
        held = {element_of(v.type) for v in values if isinstance(v.type, MemRefType)}
        if IntegerType(8) in held or len(self.external_elements) > 1:
            # A callee may hand out a view of those bytes.
            types += self.external_elements
        if IntegerType(8) in held or any(map(_counts_bytes, self.operations)):
            accesses = [op for op in self.operations if op.name.startswith(_LLVM_ACCESSES)]
            types += [value.type for op in accesses for value in (*op.operands, *op.results)]
            # A descriptor that points into those bytes is a view of them.
            made = [v for op in self.operations if op.name == _CAST for v in op.results]
            types += [value.type for value in made if isinstance(value.type, MemRefType)]
        has_floats = any(holds_floats(element_of(type)) for type in types)
        symbols = {symbol_name(symbol) for symbol in self.used}
        copies_signs = "math.copysign" in self.counterparts or symbols & {"copysign", "copysignf"}
        return has_floats or bool(copies_signs)

    @cached_property
    def feeds_only_arithmetic(self) -> frozenset[Operation]:
        """The ops whose results are only computed with, so that no NaN of theirs is ever seen."""
        named = [(op, counterpart(op.name)) for op in self.operations]
        moved = {v for op, name in named if name not in _ARITHMETIC for v in op.operands}
        pure = [op for op, name in named if name.startswith(("arith.", "math."))]
        return frozenset(op for op in pure if moved.isdisjoint(op.results))

    def _is_only_view(self, view: Operation) -> bool:
        """Whether nothing else can read the bytes under `view`."""
        buffer = view.operands[0]
        others = [op for op in self.operations if buffer in (*op.operands, *op.results)]
        names = {op.name for op in others if op is not view} - {"memref.dealloc"}
        blocks = [b for op in self.operations for region in op.regions for b in region.blocks]
        home = next(block.operations for block in blocks if view in block.operations)
        # Elsewhere it may run again on the same bytes, at another shift.
        runs_once = any(buffer in op.results for op in home)
        is_own = names in ({"memref.alloc"}, {"memref.alloca"})
        return is_own and runs_once and not self.external_elements


def _counts_bytes(op: Operation) -> bool:
    return op.attributes.get("elem_type") == TypeAttr(IntegerType(8))


_CAST = "builtin.unrealized_conversion_cast"
_LLVM_ACCESSES = ("llvm.load", "llvm.store", "llvm.intr.masked.")
_ARITHMETIC = [f"arith.{name}" for name in ("addf", "subf", "mulf", "divf", "remf", "cmpf")]
_REFERRING = ("func.call", "memref.get_global")
