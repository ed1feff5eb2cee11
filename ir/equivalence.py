"""Whether two ops are the same IR."""

from collections.abc import Iterable, Sequence

from mlir_prove.ir.operation import Operation, Value


def same_ir(a: Operation, b: Operation) -> bool:
    """Structural equality, up to SSA names and positions. Outer values must be identical."""
    partner: dict[Value, Value] = {}
    uses: list[tuple[Value, Value]] = []
    for left, right in zip(a.walk(), b.walk(), strict=False):
        if _outline(left) != _outline(right):
            return False
        partner.update(zip(_definitions(left), _definitions(right), strict=True))
        uses.extend(zip(left.operands, right.operands, strict=True))
    inner = set(partner.values())
    return all(
        partner[left] is right if left in partner else left is right and right not in inner
        for left, right in uses
    )


def _outline(op: Operation) -> Sequence[object]:
    regions = [
        [([value.type for value in b.arguments], len(b.operations)) for b in region.blocks]
        for region in op.regions
    ]
    results = [value.type for value in op.results]
    return op.name, len(op.operands), results, dict(op.attributes), op.successors, regions


def _definitions(op: Operation) -> Iterable[Value]:
    yield from op.results
    for region in op.regions:
        for block in region.blocks:
            yield from block.arguments
