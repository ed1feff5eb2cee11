"""Where values are made and used, and where a pointer comes from."""

import operator
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from mlir_prove.ir.attributes import DYNAMIC_INDEX, IntegerAttr, SymbolRef, TypeAttr
from mlir_prove.ir.graphs import passed_on
from mlir_prove.ir.operation import ADAPTER, Block, Operation, Value
from mlir_prove.ir.schema import cases_of
from mlir_prove.ir.types import IntegerType, Type

CAST = "builtin.unrealized_conversion_cast"
CONSTANTS = ("arith.constant", "index.constant", "llvm.mlir.constant")
_FOLDED = {"llvm.add": operator.add, "llvm.sub": operator.sub, "llvm.mul": operator.mul}
ROUNDING = ("llvm.add", "llvm.and", "llvm.sub", "llvm.urem")
_KEEP_ORIGIN = ("llvm.addrspacecast", "llvm.getelementptr", "llvm.inttoptr", "llvm.ptrtoint")

# A value, or the member of it at a position.
Part = tuple[Value, tuple[int, ...]]


def element_type(op: Operation) -> Type:
    """Of an `alloca` or a `getelementptr`."""
    return op.attribute("elem_type", TypeAttr).type


def indices_of(gep: Operation) -> tuple[int | Value, ...]:
    return gep.mixed("rawConstantIndices", gep.operands[1:], DYNAMIC_INDEX)


def flags_of(op: Operation) -> set[str]:
    """What an integer op or a `getelementptr` promises."""
    name = "noWrapFlags" if op.name == "llvm.getelementptr" else "overflowFlags"
    return {*cases_of(op, name)} - {"none"}


def callee_of(call: Operation) -> str | None:
    callee = call.attributes.get("callee")
    return callee.path[0] if isinstance(callee, SymbolRef) and len(callee.path) == 1 else None


class Flow:
    """`symbols` are functions and globals."""

    def __init__(self, symbols: Sequence[Operation]) -> None:
        self.operations = [op for symbol in symbols for op in symbol.walk()]
        self.makers = {result: op for op in self.operations for result in op.results}
        self.users: dict[Value, list[Operation]] = defaultdict(list)
        # What each block argument, or result of a call, may be given.
        self._given: dict[Value, list[Value]] = defaultdict(list)
        self._blocks: dict[Operation, Block] = {}
        functions = {op.string("sym_name"): op for op in symbols if op.name == "func.func"}
        calls = [op for f in symbols if ADAPTER in f.attributes for op in f.walk()]
        self._adapted = {
            op: callee
            for op in calls
            if (callee := functions.get(callee_of(op) or "")) and callee.regions[0].blocks
        }
        for op in self.operations:
            for operand in op.operands:
                self.users[operand].append(op)
            for region in op.regions:
                self._blocks |= {inner: b for b in region.blocks for inner in b.operations}
                for end in [block.operations[-1] for block in region.blocks if block.operations]:
                    for number, passed in zip(end.successors, passed_on(end), strict=False):
                        self._give(region.blocks[number].arguments, passed)
            callee = functions.get(callee_of(op) or "") if op.name == "func.call" else None
            for block in callee.regions[0].blocks if callee else ():
                if callee and block is callee.body:
                    self._give(block.arguments, op.operands)
                if block.operations[-1].name == "func.return":
                    self._give(op.results, block.operations[-1].operands)

    def _give(self, takers: Sequence[Value], values: Sequence[Value]) -> None:
        for taker, value in zip(takers, values, strict=False):
            self._given[taker].append(value)

    def parameters_given(self, value: Value) -> list[Value]:
        """Those to which an adapter hands it."""
        calls = [user for user in self.users[value] if user in self._adapted]
        pairs = [
            zip(call.operands, self._adapted[call].body.arguments, strict=True) for call in calls
        ]
        return [parameter for pair in pairs for operand, parameter in pair if operand is value]

    def maker(self, value: Value, name: str) -> Operation | None:
        found = self.makers.get(value)
        return found if found and found.name == name else None

    def are_in_one_block(self, first: Operation, second: Operation) -> bool:
        return self._blocks[first] is self._blocks[second]

    def member(self, value: Value, position: tuple[int, ...]) -> Part:
        """The very value that was inserted there, as far back as that is certain."""
        while True:
            if extract := self.maker(value, "llvm.extractvalue"):
                value, position = extract.operands[0], (*extract.integers("position"), *position)
            elif insert := self.maker(value, "llvm.insertvalue"):
                own = insert.integers("position")
                if position[: len(own)] == own:
                    value, position = insert.operands[1], position[len(own) :]
                elif own[: len(position)] == position:
                    return value, position
                else:
                    value = insert.operands[0]
            else:
                return value, position

    def constant(self, value: Value) -> int | None:
        op = self.makers.get(value)
        if op and op.name in CONSTANTS and isinstance(held := op.attributes["value"], IntegerAttr):
            return held.value
        if op and op.name in _FOLDED:
            lhs, rhs = map(self.constant, op.operands)
            return None if lhs is None or rhs is None else _FOLDED[op.name](lhs, rhs)
        return None

    def measured(self, value: Value) -> Type | None:
        """The type `T`, if `value` is the size of some number of them: `&((T *)0)[n]`."""
        cast = self.maker(value, "llvm.ptrtoint")
        gep = cast and self.maker(cast.operands[0], "llvm.getelementptr")
        return element_type(gep) if gep and self.maker(gep.operands[0], "llvm.mlir.zero") else None

    def computed_from(self, first: Value) -> list[Value]:
        """All that the arithmetic of rounding makes of a number."""
        found, pending = {}, [first]
        while pending:
            for user in self.users[pending.pop()]:
                if user.name in ROUNDING and user.results[0] not in found:
                    found[user.results[0]] = user
                    pending.append(user.results[0])
        return list(found)

    def keeps_address_hidden(self, ptrtoint: Operation) -> bool:
        """Whether it only measures a type, or rounds a new block's address to another pointer."""
        (pointer,), (number,) = ptrtoint.operands, ptrtoint.results
        while cast := self.maker(pointer, "llvm.addrspacecast"):
            pointer = cast.operands[0]
        if not self.maker(pointer, "llvm.call"):
            return self.measured(number) is not None
        made = {number, *self.computed_from(number)}
        ops = {user for value in made for user in self.users[value]}
        others = [operand for op in ops for operand in op.operands if operand not in made]
        are_known = all(self.constant(v) is not None or self.measured(v) for v in others)
        return are_known and all(op.name in (*ROUNDING, "llvm.inttoptr") for op in ops)

    @cached_property
    def index_sums(self) -> frozenset[Operation]:
        """The `add`s and `mul`s that only make up the index of a `getelementptr`, in its block.

        A sum has no flags at all, or else each op has `nsw` and `nuw`, and the index is `nuw` too.
        """
        found: set[Operation] = set()
        for op in reversed([op for op in self.operations if op.name in ("llvm.add", "llvm.mul")]):
            flags = flags_of(op)
            sums = [u for u in self.users[op.results[0]] if u.name == "llvm.add" and u in found]
            geps = [u for u in self.users[op.results[0]] if u.name == "llvm.getelementptr"]
            if (
                isinstance(op.results[0].type, IntegerType)
                and flags in (set(), {"nsw", "nuw"})
                and len(sums) + len(geps) == len(self.users[op.results[0]]) > 0
                and all(self.are_in_one_block(user, op) for user in (*sums, *geps))
                and all(flags_of(user) == flags for user in sums)
                and all(
                    flags_of(gep) >= {"inbounds", "nuw"} if flags else not flags_of(gep)
                    for gep in geps
                )
            ):
                found.add(op)
        return frozenset(found)

    def is_index_sum(self, value: Value) -> bool:
        return self.makers.get(value) in self.index_sums

    def roots(self, value: Value, position: Sequence[int] = ()) -> list[Part]:
        """The arguments and results that a pointer, or an integer, is computed from.

        It does not follow one through memory or a region, so it serves only for guesses.
        """
        pending, found = [(value, tuple(position))], []
        seen = set(pending)
        while pending:
            part = pending.pop()
            earlier = list(self._earlier(*part))
            found += [] if earlier else [part]
            pending += [each for each in earlier if each not in seen]
            seen.update(earlier)
        return found

    def _earlier(self, value: Value, position: tuple[int, ...]) -> Iterator[Part]:
        yield from ((given, position) for given in self._given.get(value, ()))
        op = self.makers.get(value)
        match op.name if op else None, op.operands if op else ():
            case "llvm.extractvalue", (container,) if op:
                yield container, (*op.integers("position"), *position)
            case "llvm.insertvalue", (container, member) if op:
                own = op.integers("position")
                is_inside = position[: len(own)] == own
                yield (member, position[len(own) :]) if is_inside else (container, position)
            case "arith.select" | "llvm.select", (_, *arms):
                yield from ((arm, position) for arm in arms)
            case name, (first, *_) if name in _KEEP_ORIGIN:
                yield first, ()
            case name, operands if name in _FOLDED:
                yield from ((operand, ()) for operand in operands)
