"""Which operands bufferization must copy before it works on them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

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
        # For each op, the number of the one around it that stands directly in the function.
        self._statement = {op: self._order[uses.ancestors(op)[-2:][0]] for op in uses.ops}
        self._shared, self._equivalent = _Groups(), _Groups()
        self._in_place: set[Use] = set()
        self._definitions: dict[Value, list[Value]] = {}
        self.copies: dict[Use, str] = {}
        candidates = self._candidates()
        for use in candidates:
            # Bufferization fails rather than move a materialization.
            if use.op.name == MATERIALIZE or use.op.name.endswith(".yield"):
                self._share(use)
        for use in candidates:
            reason = None if use in self._in_place else self._obstacle(use)
            if reason is None:
                self._share(use)
            else:
                self.copies[use] = reason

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
        last = {use.op: self._order[[*use.op.walk()][-1]] for use in found}
        return sorted(found, key=lambda use: (-last[use.op], self._order[use.op], use.number))

    def _share(self, use: Use) -> None:
        self._in_place.add(use)
        for alias in self._uses.forward.get(use, ()):
            self._shared.join(use.value, alias.result)
            if alias.relation == "whole":
                self._equivalent.join(use.value, alias.result)

    def _obstacle(self, use: Use) -> str | None:
        uses = self._uses
        ends = [use.value, *[alias.result for alias in uses.forward.get(use, ())]]
        values = {value: None for end in ends for value in self._shared[end]}
        users = [user for value in values for user in uses.users[value]]
        writes = [u for u in users if (u == use or u in self._in_place) and uses.writes(u)]
        if not writes:
            return None
        for value in filter(self._is_read_only, values):
            return f"{value.name} is read-only"
        writes.sort(key=lambda write: self._statement[write.op])
        places = [self._statement[write.op] for write in writes]
        for read in filter(uses.is_read, users):
            first, last = self._span(read)
            between = writes[bisect_left(places, first) : bisect_right(places, last)]
            if any(self._clobbers(write, read) for write in between):
                return f"{named(read.op)} still reads {read.value.name}"
        return None

    def _span(self, read: Use) -> tuple[int, int]:
        """The statements of the function from where its contents are made to where it is."""
        owners = [self._uses.owner[value] for value in self._defining(read.value)]
        last = self._statement[read.op]
        return min([self._statement[owner] for owner in owners], default=last), last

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
        definitions = self._defining(read.value)
        if not self._comes_round_again(write, read, definitions):
            if write == read or self._is_before(read.op, write.op):
                return False
            if self._exclude_each_other(read.op, write.op):
                return False
            pairs = (read.value, write.value), (write.value, read.value)
            if is_elementwise(read, write) and any(self._stems_from(*pair) for pair in pairs):
                return False
        if self._touch_other_elements(write, read):
            return False
        return any(self._follows(write, definition) for definition in definitions)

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
            has_trait(op.name, "Conditional") and branches[1].get(op, block) is not block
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
        return earlier in self._traced_back(value, lambda found: found is earlier, views=False)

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
            value = pending.pop()
            aliases = () if stops(value) else self._uses.backward.get(value, ())
            aliases = [alias for alias in aliases if views or alias.relation != "view"]
            if not aliases:
                yield value
            earlier = {alias.use.value for alias in aliases} - seen
            pending += earlier
            seen |= earlier
