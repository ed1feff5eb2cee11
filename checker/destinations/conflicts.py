"""Which operands bufferization must copy before it works on them."""

from collections.abc import Callable, Iterator
from itertools import chain, compress

from mlir_prove.checker.destinations.buffers import Access, Buffer, buffer_of, meetings
from mlir_prove.checker.destinations.uses import (
    MATERIALIZE,
    Use,
    Uses,
    is_elementwise,
)
from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait, known_schema
from mlir_prove.semantics.memory.effects import argument_attribute

_WINDOW = ("static_offsets", "static_sizes", "static_strides")


def named(op: Operation) -> str:
    return f"'{op.name}' (line {op.position.line})"


def _is_conditional(op: Operation) -> bool:
    return has_trait(op.name, "Conditional")


def _has_several_blocks(op: Operation) -> bool:
    return sum(len(region.blocks) for region in op.regions) > 1


class _Groups:
    """A partition of values."""

    def __init__(self) -> None:
        self._groups: dict[Value, dict[Value, None]] = {}

    def __getitem__(self, value: Value) -> dict[Value, None]:
        return self._groups.setdefault(value, {value: None})

    def join(self, first: Value, second: Value) -> None:
        small, large = sorted((self[first], self[second]), key=len)
        large.update(small)
        self._groups.update(dict.fromkeys(small, large))


class Conflicts:
    """Decides from the last op to the first, as one-shot bufferization does.

    An operand shares its buffer with the op's result unless that would write a read-only buffer,
    or change what a later op reads. `copies` gives the reason for each that does not.
    """

    def __init__(self, uses: Uses) -> None:
        self._uses = uses
        self._order = {op: number for number, op in enumerate(uses.ops)}
        # For each op, the number of the last one that it holds.
        self._end = dict(self._order)
        for op in reversed(uses.ops[1:]):
            self._end[uses.parent[op]] = max(self._end[uses.parent[op]], self._end[op])
        self._buffers: dict[Value, Buffer] = {}
        self._equivalent = _Groups()
        self._definitions: dict[Value, list[Value]] = {}
        self.copies: dict[Use, str] = {}
        candidates, forced = self._candidates(), set()
        for use in candidates:
            # Bufferization fails rather than move a materialization.
            if use.op.name == MATERIALIZE or use.op.name.endswith(".yield"):
                clashes = list(self._clashes(use))
                self._share(use).clashes += clashes
                forced.add(use)
        for use in [use for use in candidates if use not in forced]:
            if reason := self._obstacle(use):
                self.copies[use] = reason
            else:
                self._share(use)

    def _candidates(self) -> list[Use]:
        """The uses that could share or write a buffer that comes from outside their block."""
        uses, related = self._uses, _Groups()
        for aliases in uses.forward.values():
            for alias in aliases:
                related.join(alias.use.value, alias.result)
        roots = [
            value
            for value, owner in uses.owner.items()
            if uses.is_argument(value) or owner.name == "bufferization.to_tensor"
        ]
        groups = {id(related[root]): related[root] for root in roots}
        found = [
            use
            for group in groups.values()
            for value in group
            for use in uses.users[value]
            if use in uses.forward or uses.writes(use)
        ]
        # An op comes after the ops that it holds.
        return sorted(found, key=lambda use: (-self._end[use.op], self._order[use.op], use.number))

    def _buffer(self, value: Value) -> Buffer:
        if value not in self._buffers:
            reads = [self._read(use) for use in self._uses.users[value] if self._uses.is_read(use)]
            self._buffers[value] = buffer_of(value, reads, self._is_read_only(value))
        return self._buffers[value]

    def _joined_by(self, use: Use) -> list[Buffer]:
        """The largest comes first."""
        ends = [use.value, *[alias.result for alias in self._uses.forward.get(use, ())]]
        return sorted(dict.fromkeys(map(self._buffer, ends)), key=lambda buffer: -buffer.size)

    def _share(self, use: Use) -> Buffer:
        large, *others = self._joined_by(use)
        for small in others:
            large.take(small)
            self._buffers.update(dict.fromkeys(small.values, large))
        if write := self._write(use):
            large.add(write)
        for alias in self._uses.forward.get(use, ()):
            if alias.relation == "whole":
                self._equivalent.join(use.value, alias.result)
        return large

    def _obstacle(self, use: Use) -> str | None:
        buffers = self._joined_by(use)
        if not self._uses.writes(use) and not any(buffer.writes for buffer in buffers):
            return None
        for value in filter(None, [buffer.read_only for buffer in buffers]):
            return f"{value.name} is read-only"
        for buffer in buffers:
            # Learning that two values have one buffer can end a clash, but never start one.
            while buffer.clashes and not self._clobbers(*buffer.clashes[-1]):
                buffer.clashes.pop()
        old = [clash for buffer in buffers for clash in buffer.clashes[-1:]]
        for _, read in chain(old, self._clashes(use)):
            return f"{named(read.op)} still reads {read.value.name}"
        return None

    def _clashes(self, use: Use) -> Iterator[tuple[Use, Use]]:
        """The new ones, if `use` were in place."""
        pairs = meetings(self._joined_by(use), self._write(use))
        return (pair for pair in pairs if self._clobbers(*pair))

    def _write(self, use: Use) -> Access | None:
        is_write = self._uses.writes(use)
        return Access(use, self._order[use.op], self._end[use.op]) if is_write else None

    def _read(self, read: Use) -> Access:
        """From where its contents are made to where it is, and wherever order is not the text's."""
        uses, order = self._uses, self._order
        definitions, inner = self._defining(read.value), uses.ancestors(read.op)
        reached, around = [read.op], set()
        for definition in definitions:
            owner, *outer = uses.ancestors(uses.owner[definition])
            holders = {*outer, *[owner] * uses.is_argument(definition)}
            reached += [op for op in inner if has_trait(op.name, "LoopLike") and op not in holders]
            reached += [op for op in outer if _has_several_blocks(op) and op not in inner]
            around |= {order[op] for op in outer}
        is_unordered = [_has_several_blocks(op) and not _is_conditional(op) for op in inner]
        reached += compress(inner, is_unordered)
        starts = [*reached, *[uses.owner[definition] for definition in definitions]]
        first = min(order[op] for op in starts)
        last = max(self._end[op] for op in reached)
        return Access(read, first, last, tuple(sorted(at for at in around if at < first)))

    def _is_read_only(self, value: Value) -> bool:
        owner = self._uses.owner[value]
        if owner is self._uses.function and value in owner.body.arguments:
            position = owner.body.arguments.index(value)
            mark = argument_attribute(owner, position, "bufferization.writable")
            return isinstance(mark, IntegerAttr) and not mark.value
        if owner.name == "bufferization.to_tensor":
            return "writable" not in owner.attributes
        return owner.name == "arith.constant"

    def _clobbers(self, write: Use, read: Use) -> bool:
        """Whether `write` can fall between `read` and the op that made what it reads."""
        self._uses.spend()
        definitions = self._defining(read.value)
        if not any(self._follows(write, definition) for definition in definitions):
            return False
        if not self._comes_round_again(write, read, definitions):
            if write == read or self._is_before(read.op, write.op):
                return False
            if self._exclude_each_other(read.op, write.op):
                return False
            pairs = (read.value, write.value), (write.value, read.value)
            if is_elementwise(read, write) and any(self._stems_from(*pair) for pair in pairs):
                return False
        return not self._touch_other_elements(write, read)

    def _defining(self, value: Value) -> list[Value]:
        """The values whose contents `value` shows. An empty tensor has none to lose."""
        if value not in self._definitions:
            uses = self._uses
            owner, aliases = uses.owner[value], uses.backward.get(value, ())
            if has_trait(owner.name, "NewTensor"):
                is_copy = known_schema(owner.name).operands_of(owner).get("copy")
                found = [value] if is_copy else []
            elif not aliases or any(uses.writes(alias.use) for alias in aliases):
                found = [value]
            else:
                found = [d for alias in aliases for d in self._defining(alias.use.value)]
                if any(owner in uses.ancestors(uses.owner[d]) for d in found):
                    found = [value]
            self._definitions[value] = list(dict.fromkeys(found))
        return self._definitions[value]

    def _follows(self, write: Use, definition: Value) -> bool:
        uses, owner = self._uses, self._uses.owner[definition]
        around = uses.ancestors(write.op)
        if uses.is_argument(definition):
            return owner in around[1:]
        if [alias.result for alias in uses.forward.get(write, ())] == [definition]:
            return False
        return owner not in around[1:] and not self._is_before(write.op, owner)

    def _is_before(self, first: Operation, second: Operation) -> bool:
        uses = self._uses
        around = {uses.block.get(op): op for op in uses.ancestors(second)}
        for op in uses.ancestors(first):
            if (other := around.get(uses.block.get(op))) is not None:
                return self._order[op] < self._order[other]
        return False

    def _exclude_each_other(self, first: Operation, second: Operation) -> bool:
        uses = self._uses
        branches = [
            {uses.parent[op]: uses.block[op] for op in uses.ancestors(start)[:-1]}
            for start in (first, second)
        ]
        return any(
            _is_conditional(op) and branches[1].get(op, block) is not block
            for op, block in branches[0].items()
        )

    def _comes_round_again(self, write: Use, read: Use, definitions: list[Value]) -> bool:
        """Whether a loop holds the read and the write, but not a definition."""
        uses = self._uses
        loops = {op for op in uses.ancestors(read.op)[1:] if has_trait(op.name, "LoopLike")}
        loops &= {*uses.ancestors(write.op)}
        return any(
            loops - {*uses.ancestors(uses.owner[value])[not uses.is_argument(value) :]}
            for value in definitions
        )

    def _is_same_buffer(self, first: Value, second: Value) -> bool:
        return second in self._equivalent[first]

    def _stems_from(self, value: Value, earlier: Value) -> bool:
        """Whether `value` may be all of `earlier`, updated or not."""
        owner = self._uses.owner
        start = self._order[owner[earlier]]

        def stops(found: Value) -> bool:
            return found is earlier or self._end[owner[found]] < start

        return earlier in self._traced_back(value, stops, views=False)

    def _touch_other_elements(self, write: Use, read: Use) -> bool:
        """Updating a slice and putting it back disturbs nothing else in the tensor."""
        if has_trait(read.op.name, "SubsetInsertion"):
            if read.number == 1 and self._lies_in_window(write.value, read.op):
                return True
            if write == Use(read.op, 1) and read.number == 0:
                return self._lies_in_window(read.value, read.op)
        if has_trait(write.op.name, "SubsetInsertion") and self._is_same_buffer(
            read.value, write.op.operands[0]
        ):
            return self._lies_in_window(write.op.operands[0], write.op)
        return False

    def _lies_in_window(self, value: Value, insertion: Operation) -> bool:
        def is_window(candidate: Value) -> bool:
            if insertion.name == MATERIALIZE:
                return self._is_same_buffer(candidate, insertion.operands[1])
            op = self._uses.owner[candidate]
            return (
                op.name == "tensor.extract_slice"
                and self._is_same_buffer(op.operands[0], insertion.operands[1])
                and op.operands[1:] == insertion.operands[2:]
                and all(op.attributes[name] == insertion.attributes[name] for name in _WINDOW)
            )

        return all(map(is_window, self._traced_back(value, is_window)))

    def _traced_back(
        self, value: Value, stops: Callable[[Value], bool], views: bool = True
    ) -> Iterator[Value]:
        pending, seen = [value], {value}
        while pending:
            self._uses.spend()
            value = pending.pop()
            aliases = () if stops(value) else self._uses.backward.get(value, ())
            aliases = [alias for alias in aliases if views or alias.relation != "view"]
            if not aliases:
                yield value
            earlier = {alias.use.value for alias in aliases} - seen
            pending += earlier
            seen |= earlier
