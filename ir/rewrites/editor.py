"""A function that can be edited in place, and that knows the definition and uses of each value."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from mlir_prove.ir.attributes import Attribute, IntegerAttr
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.rewrites.purity import is_pure
from mlir_prove.ir.types import INDEX, Type

# The regions of other ops may follow rules that we do not know, so they stay as they are.
_OPEN_DIALECTS = ("func.", "scf.", "affine.", "linalg.", "tensor.", "memref.")


class Node:
    """An op in its place. `op` has the current operands, but only `regions` is current below it."""

    def __init__(self, op: Operation, scope: "Scope | None") -> None:
        self.op = op
        self.scope = scope
        self.regions: list[list[Scope]] = []

    def walk(self) -> "Iterator[Node]":
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            for region in reversed(node.regions):
                for scope in reversed(region):
                    pending.extend(reversed(scope.nodes))

    def ancestry(self) -> "Iterator[tuple[Node, Scope]]":
        """This node and those around it, each with its block, up to the function's body."""
        node = self
        while node.scope:
            yield node, node.scope
            node = node.scope.owner

    def frozen(self) -> Operation:
        regions = tuple(
            Region(
                tuple(
                    Block(scope.arguments, tuple(node.frozen() for node in scope.nodes))
                    for scope in region
                )
            )
            for region in self.regions
        )
        return evolve(self.op, regions=regions) if regions else self.op


class Scope:
    """A block. `entry` is the first block of its region."""

    def __init__(self, arguments: tuple[Value, ...], owner: Node, entry: "Scope | None") -> None:
        self.arguments = arguments
        self.owner = owner
        self.entry: Scope = entry or self
        self.nodes: list[Node] = []


class Editor:
    def __init__(self, function: Operation) -> None:
        self._origins: dict[Value, Node | Scope] = {}
        self._users: dict[Value, set[Node]] = defaultdict(set)
        self._names: set[str] = set()
        self._repeats: Counter[str] = Counter()
        self._constants: dict[int, Value] = {}
        self._maybe_unused: list[Node] = []
        self._root = self._adopt(function, None)

    def finish(self) -> Operation:
        """The edited function, without the pure ops that the edits left unused."""
        while self._maybe_unused:
            node = self._maybe_unused.pop()
            unused = not any(map(self.is_used, node.op.results))
            if unused and node.scope and is_pure(node.frozen()):
                node.scope.nodes.remove(node)
                for inner in node.walk():
                    inner.scope = None
                    self._set_operands(inner, ())
        return self._root.frozen()

    def find(self, *names: str) -> list[Node]:
        return [
            node
            for node in self._root.walk()
            if node.op.name in names
            and all(scope.owner.op.name.startswith(_OPEN_DIALECTS) for _, scope in node.ancestry())
        ]

    def producer(self, value: Value, *names: str) -> Node | None:
        """The op that gives `value`, if it is one of `names` or there are none."""
        origin = self._origins[value]
        if isinstance(origin, Node) and (not names or origin.op.name in names):
            return origin
        return None

    def is_used(self, value: Value) -> bool:
        return bool(self._users[value])

    def is_available(self, value: Value, point: Node) -> bool:
        """Whether `point` could use `value`. Of a region's other blocks, only the entry counts."""
        origin = self._origins[value]
        home = origin if isinstance(origin, Scope) else origin.scope
        for node, scope in point.ancestry():
            if scope is home:
                return isinstance(origin, Scope) or (
                    scope.nodes.index(origin) < scope.nodes.index(node)
                )
            if scope.entry is home:
                return True
        return False

    def captured(self, node: Node) -> list[Value]:
        """The values from outside that `node` or its regions use."""
        inside = dict.fromkeys(node.walk())
        return [
            value
            for inner in inside
            for value in inner.op.operands
            if (origin.owner if isinstance(origin := self._origins[value], Scope) else origin)
            not in inside
        ]

    def insert(
        self,
        point: Node,
        name: str,
        operands: Sequence[Value],
        results: Sequence[tuple[str, Type]],
        attributes: Mapping[str, Attribute] | None = None,
    ) -> tuple[Value, ...]:
        """Adds an op before `point`. Each result has a type and a hint for its name."""
        assert point.scope
        values = tuple(Value(self._fresh(hint), type_) for hint, type_ in results)
        op = Operation(name, tuple(operands), values, attributes or {}, position=point.op.position)
        node = self._adopt(op, point.scope)
        point.scope.nodes.insert(point.scope.nodes.index(point), node)
        self._maybe_unused.append(node)
        return values

    def constant(self, number: int) -> Value:
        """An index constant that the whole function can use."""
        if number not in self._constants:
            start, value = self._root.regions[0][0].nodes[0], IntegerAttr(number, INDEX)
            results = [(f"c{number}", INDEX)]
            made = self.insert(start, "arith.constant", [], results, {"value": value})
            self._constants[number] = made[0]
        return self._constants[number]

    def move_before(self, point: Node, nodes: set[Node]) -> None:
        """Moves later ops of the same block up, in their order."""
        assert point.scope
        order = point.scope.nodes
        start = order.index(point)
        order[start:] = sorted(order[start:], key=lambda node: node not in nodes)

    def set_operand(self, node: Node, number: int, value: Value) -> None:
        operands = node.op.operands
        self._set_operands(node, (*operands[:number], value, *operands[number + 1 :]))

    def replace(self, old: Value, new: Value) -> None:
        for user in list(self._users[old]):
            operands = tuple(new if value is old else value for value in user.op.operands)
            self._set_operands(user, operands)
        self._note_unused(old)

    def _set_operands(self, node: Node, operands: tuple[Value, ...]) -> None:
        for value in node.op.operands:
            self._users[value].discard(node)
            self._note_unused(value)
        node.op = evolve(node.op, operands=operands)
        for value in operands:
            self._users[value].add(node)

    def _note_unused(self, value: Value) -> None:
        if node := self.producer(value):
            self._maybe_unused.append(node)

    def _adopt(self, op: Operation, scope: Scope | None) -> Node:
        node = Node(op, scope)
        self._define(op.results, node)
        for value in op.operands:
            self._users[value].add(node)
        for region in op.regions:
            scopes: list[Scope] = []
            for block in region.blocks:
                inner = Scope(block.arguments, node, scopes[0] if scopes else None)
                self._define(block.arguments, inner)
                inner.nodes = [self._adopt(child, inner) for child in block.operations]
                scopes.append(inner)
            node.regions.append(scopes)
        return node

    def _define(self, values: Sequence[Value], origin: Node | Scope) -> None:
        for value in values:
            self._origins[value] = origin
            self._names.add(value.name.partition("#")[0])

    def _fresh(self, hint: str) -> str:
        name = f"%{hint}"
        while name in self._names:
            self._repeats[hint] += 1
            name = f"%{hint}_{self._repeats[hint]}"
        self._names.add(name)
        return name
