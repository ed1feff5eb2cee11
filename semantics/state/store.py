"""All that a run can change: named slots, each holding a tensor."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import define, field

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import AnyValue, Tensor
from mlir_prove.semantics.values.memrefs import Allocation, MemRef, Place

CALLS = "calls"
LIVE_ALLOCATIONS = "live allocations"


@define(eq=False)
class Frame:
    """The body of a loop. It sees the slots `outer`, and may change only those `carried`."""

    outer: frozenset[str]
    carried: set[str] = field(factory=set)


class UnexpectedWrite(Exception):
    """`frame` changed a slot that it did not carry, which it now does. It must start again."""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame = frame


class Store:
    def __init__(self) -> None:
        self.slots: dict[str, Tensor] = {}
        self.written: set[str] = set()
        self.frames: list[Frame] = []
        self.watchers = self.lives = 0
        self.allocations: list[Allocation] = []
        # Arguments and mutable globals, by name: what the caller can see.
        self.shared: dict[str, MemRef] = {}
        self.constants: dict[str, MemRef] = {}
        # The slots that hold the buffers which external functions own.
        self.external: list[str] = []
        self.bridges: list[tuple[Operation, MemRef, Term]] = []
        # The tensors that live in a buffer, and that the ops under way are reading.
        self.in_use: list[Tensor] = []
        # The inputs that stand for what calls leave in memory, which may be what was there.
        self.left_by_calls: set[InputKey] = set()
        self.pointers_taken: list[MemRef] = []
        # Where the LLVM pointers lie that have become numbers, and whether such a number may show.
        self.exposed: list[Place] = []
        self.shows_addresses = False
        # The values that have been stored in blocks of pointers, which hold their positions here.
        self.fields: list[AnyValue] = []
        # The slots of such blocks that hold a descriptor of the caller's.
        self.lent: set[str] = set()
        # The slots of those that an unranked memref has been made of.
        self.frozen: set[str] = set()
        # The memrefs that have been stored in memory, which holds their positions here.
        self.stored: list[tuple[Type, MemRef]] = []
        # The slots that each loop is known to change, so that it need not start again.
        self.changed_by: dict[object, set[str]] = {}

    def __getitem__(self, slot: str) -> Tensor:
        return self.slots[slot]

    def __setitem__(self, slot: str, contents: Tensor) -> None:
        surprised = [f for f in self.frames if slot in f.outer and slot not in f.carried]
        for frame in surprised:
            frame.carried.add(slot)
        if surprised:
            raise UnexpectedWrite(surprised[0])
        if slot in self.slots:
            self.written.add(slot)
        self.slots[slot] = contents

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        self.frames.append(frame)
        try:
            yield
        finally:
            self.frames.pop()

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Has accesses recorded."""
        self.watchers += 1
        try:
            yield
        finally:
            self.watchers -= 1
