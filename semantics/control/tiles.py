"""Joining a loop over tiles and a loop inside a tile into one range."""

from typing import TYPE_CHECKING

from semantics.terms.logic import implies, ite
from semantics.terms.node import HUGE, UNBOUNDED, ZERO, Term, fresh_name, variable
from semantics.terms.substitution import substitute

if TYPE_CHECKING:
    from collections.abc import Callable

    from semantics.run import Run


def join(run: "Run", tile: Term, inner: Term, body: Term) -> tuple[Term, Term] | None:
    with run.without(tile.args[0] > 0):
        return joined(run.knows, tile, inner, body)


def joined(
    knows: "Callable[[Term], bool]", tile: Term, inner: Term, body: Term
) -> tuple[Term, Term] | None:
    """A variable over `tile * size + inner`, and `body` in terms of it, if that is all it needs."""
    if inner.is_constant or tile.is_constant:
        return None
    tiles, length = tile.args[0], inner.args[0]
    arms = length.args if length.op == "min" else (length,)
    sizes = [arm for arm in arms if tile not in arm.free]
    for size in sizes or [substitute(length, {tile: ZERO})]:
        position = variable(fresh_name(), UNBOUNDED)
        moved = substitute(body, {inner: position - tile * size})
        if tile in moved.free or size.hi >= HUGE:
            continue
        is_full = implies(tile < tiles - 1, length.eq(size))
        if not knows(implies(tiles > 0, is_full & (length >= 0) & (length <= size))):
            continue
        last = substitute(length, {tile: tiles - 1})
        count = ite(tiles > 0, (tiles - 1) * size + last, ZERO)
        for end in [arm + tile * size for arm in arms if tile in arm.free] + [tiles * size]:
            if tile not in end.free and knows(end.eq(count) | ((end <= 0) & (count <= 0))):
                count = end
                break
        whole = variable(fresh_name(), count)
        return whole, substitute(moved, {position: whole})
    return None
