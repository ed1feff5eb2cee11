"""Each value is defined before its uses, on every path to them."""

from collections.abc import Iterator

from mlir_prove.ir.graphs import definitions, postorder
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.verifier.rules import schema_if_read

# An op with regions, and the values that can be seen where it stands.
_Nested = tuple[Operation, set[Value]]


def check_dominance(root: Operation) -> None:
    pending = [_check_regions(root, set())]
    while pending:
        if nested := next(pending[-1], None):
            pending.append(_check_regions(*nested))
        else:
            pending.pop()


def _check_regions(op: Operation, visible: set[Value]) -> Iterator[_Nested]:
    """Pauses at each inner op that has regions, so that depth costs no recursion."""
    if has_trait(op.name, "IsolatedFromAbove"):
        visible = set()
    # As in MLIR, the single block of an unknown op may be a graph, where order means nothing.
    may_be_graph = has_trait(op.name, "OnlyGraphRegion") or schema_if_read(op) is None
    for region in op.regions:
        children = _dominator_tree(region)
        if may_be_graph and len(region.blocks) == 1:
            children = {}
        yield from _check_tree(region, children, visible)
        unordered = [block for number, block in enumerate(region.blocks) if number not in children]
        if unordered:
            defined = {value for block in region.blocks for value in definitions(block)}
            visible |= defined
            for block in unordered:
                yield from _check_block(block, visible)
            visible -= defined


def _check_tree(
    region: Region, children: dict[int, list[int]], visible: set[Value]
) -> Iterator[_Nested]:
    pending = [(0, True)] if children else []
    while pending:
        number, entering = pending.pop()
        if entering:
            yield from _check_block(region.blocks[number], visible)
            pending.append((number, False))
            pending.extend((child, True) for child in children[number])
        else:
            visible.difference_update(definitions(region.blocks[number]))


def _check_block(block: Block, visible: set[Value]) -> Iterator[_Nested]:
    visible.update(block.arguments)
    for op in block.operations:
        for operand in op.operands:
            if operand not in visible:
                raise op.invalid(f"uses {operand.name}, whose definition does not dominate the use")
        if op.regions:
            yield op, visible
        visible.update(op.results)


def _dominator_tree(region: Region) -> dict[int, list[int]]:
    """The children of each block that can be reached (Cooper, Harvey and Kennedy's method)."""
    if not region.blocks:
        return {}
    successors = [_successors(block, len(region.blocks)) for block in region.blocks]
    order = postorder(successors)
    rank = {block: place for place, block in enumerate(order)}
    predecessors: dict[int, list[int]] = {block: [] for block in order}
    for block in order:
        for successor in successors[block]:
            predecessors[successor].append(block)

    parent = {0: 0}
    changed = True
    while changed:
        changed = False
        for block in reversed(order[:-1]):
            common, *others = (source for source in predecessors[block] if source in parent)
            for other in others:
                while common != other:
                    if rank[common] < rank[other]:
                        common = parent[common]
                    else:
                        other = parent[other]
            changed |= parent.get(block) != common
            parent[block] = common

    children: dict[int, list[int]] = {block: [] for block in order}
    for block in order[:-1]:
        children[parent[block]].append(block)
    return children


def _successors(block: Block, count: int) -> tuple[int, ...]:
    for op in block.operations:
        if op.successors:
            op.require(op is block.operations[-1], "must be the last op of its block")
            op.require(0 not in op.successors, "cannot branch to the entry block")
            exist = all(0 < successor < count for successor in op.successors)
            op.require(exist, "branches to a block that its region lacks")
    return block.operations[-1].successors if block.operations else ()
