"""The reads and writes of each shared buffer, kept in order so that few pairs need comparing."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from attrs import Factory, define

from mlir_prove.checker.destinations.uses import Use
from mlir_prove.ir.operation import Value

_FIRST, _SPAN = attrgetter("first"), attrgetter("first", "last")


class Access(NamedTuple):
    """A write takes up the ops from `first` to `last`, and a read can only be disturbed there.

    `around` has the ops that start before `first`, and reach into that span.
    """

    use: Use
    first: int
    last: int
    around: tuple[int, ...] = ()


@define(eq=False)
class Buffer:
    """`values` share it. `clashes` are writes and reads that were put together all the same."""

    values: list[Value]
    reads: list[Access]
    read_only: Value | None
    writes: list[Access] = Factory(list)
    clashes: list[tuple[Use, Use]] = Factory(list)

    @property
    def size(self) -> int:
        return len(self.values) + len(self.reads) + len(self.writes)

    def take(self, other: "Buffer") -> None:
        self.values += other.values
        self.clashes += other.clashes
        self.read_only = self.read_only or other.read_only
        for read in other.reads:
            insort(self.reads, read, key=_SPAN)
        for write in other.writes:
            self.add(write)

    def add(self, write: Access) -> None:
        insort(self.writes, write, key=_FIRST)

    def reads_across(self, write: Access) -> Iterator[Use]:
        for at in reversed(range(bisect_right(self.reads, write.last, key=_FIRST))):
            if self.reads[at].last >= write.first:
                yield self.reads[at].use

    def writes_within(self, read: Access) -> Iterator[Use]:
        for first, last in [(read.first, read.last), *zip(read.around, read.around, strict=True)]:
            start = bisect_left(self.writes, first, key=_FIRST)
            for at in range(start, bisect_right(self.writes, last, key=_FIRST)):
                yield self.writes[at].use


def buffer_of(value: Value, reads: list[Access], is_read_only: bool) -> Buffer:
    return Buffer([value], sorted(reads, key=_SPAN), value if is_read_only else None)


def meetings(buffers: Sequence[Buffer], new: Access | None) -> Iterator[tuple[Use, Use]]:
    """Each write and read that may clash once the buffers are one, and has not met before.

    The largest buffer must come first. It is only looked into, never gone through.
    """
    for buffer in buffers if new else ():
        assert new is not None
        yield from ((new.use, read) for read in buffer.reads_across(new))
    for number, small in enumerate(buffers):
        for large in buffers[:number]:
            for write in small.writes:
                yield from ((write.use, read) for read in large.reads_across(write))
            for read in small.reads:
                yield from ((write, read.use) for write in large.writes_within(read))
