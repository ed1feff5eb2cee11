"""The blocks of a region as a graph: its edges, its order and its loops."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from mlir_prove.ir.attributes import DenseArray
from mlir_prove.ir.operation import Block, Operation, Region, Value


class Edge(NamedTuple):
    """From `block` to its successor `number`, which is the block `target`."""

    block: int
    number: int
    target: int


def passed_on(branch: Operation) -> list[tuple[Value, ...]]:
    """The operands that go to each successor."""
    match branch.name:
        case "cf.br" | "llvm.br":
            return [branch.operands]
        case "cf.cond_br" | "llvm.cond_br" | "llvm.invoke":
            return branch.operand_groups()[1:3]
        case "cf.switch" | "llvm.switch":
            _, default, rest = branch.operand_groups()
            return [default, *_cases(branch, "case_operand_segments", rest)]
        case "llvm.indirectbr":
            return _cases(branch, "indbr_operand_segments", branch.operands[1:])
    return []


def _cases(branch: Operation, segments: str, rest: Sequence[Value]) -> list[tuple[Value, ...]]:
    sizes = branch.attribute(segments, DenseArray).values
    if sum(sizes) != len(rest) or min(sizes, default=0) < 0:
        raise branch.invalid("has case segments that do not add up to its operands")
    operands = iter(rest)
    return [tuple(next(operands) for _ in range(size)) for size in sizes]


def definitions(block: Block) -> Iterator[Value]:
    yield from block.arguments
    for op in block.operations:
        yield from op.results


def postorder(successors: Sequence[Sequence[int]]) -> list[int]:
    """The blocks that the entry reaches, each after those that it leads to, but for cycles."""
    order, seen, path = [], {0}, [(0, iter(successors[0]))]
    while path:
        block, rest = path[-1]
        following = next((successor for successor in rest if successor not in seen), None)
        if following is None:
            order.append(block)
            path.pop()
        else:
            seen.add(following)
            path.append((following, iter(successors[following])))
    return order


class Graph:
    """`rank` orders the reachable blocks so that only an edge which closes a cycle goes back.

    `loops` has the blocks of each cycle that can be entered only at one block, by that header.
    """

    def __init__(self, region: Region) -> None:
        self.blocks = region.blocks
        self._successors = [block.operations[-1].successors for block in region.blocks]
        self.rank = {block: -place for place, block in enumerate(postorder(self._successors))}
        self._arrivals: dict[int, list[Edge]] = {block: [] for block in self.rank}
        for edge in self.edges_from(self.rank):
            self._arrivals[edge.target].append(edge)
        self.loops = {h: blocks for h in self.rank if (blocks := self._natural_loop(h))}

    def edges_from(self, blocks: Collection[int]) -> list[Edge]:
        ordered = sorted(blocks, key=self.rank.__getitem__)
        return [Edge(b, *edge) for b in ordered for edge in enumerate(self._successors[b])]

    def edges_to(self, block: int) -> list[Edge]:
        return self._arrivals[block]

    def passed(self, edge: Edge) -> tuple[Value, ...]:
        return passed_on(self.blocks[edge.block].operations[-1])[edge.number]

    def back_edges(self, header: int) -> list[Edge]:
        return [edge for edge in self._arrivals[header] if edge.block in self.loops[header]]

    def exits(self, header: int) -> list[Edge]:
        inside = self.loops[header]
        return [edge for edge in self.edges_from(inside) if edge.target not in inside]

    def reached(self, start: int, stops: Collection[Edge]) -> set[int]:
        """`start`, and what it leads to without taking one of `stops`."""
        found, pending = {start}, [start]
        while pending:
            for edge in self.edges_from([pending.pop()]):
                if edge not in stops and edge.target not in found:
                    found.add(edge.target)
                    pending.append(edge.target)
        return found

    def _natural_loop(self, header: int) -> frozenset[int]:
        pending = [
            e.block for e in self._arrivals[header] if self.rank[e.block] >= self.rank[header]
        ]
        inside = {header} if pending else set()
        while pending:
            if (block := pending.pop()) not in inside:
                inside.add(block)
                pending += [edge.block for edge in self._arrivals[block]]
        # Going back has reached the entry only if there is a way in that avoids the header.
        return frozenset(() if 0 in inside else inside)
