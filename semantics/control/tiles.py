"""Joining a loop over tiles and a loop inside a tile into one range, and the reverse."""

from collections.abc import Callable, Sequence

from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.logic import all_equal, ite
from mlir_prove.semantics.terms.node import (
    HUGE,
    ONE,
    UNBOUNDED,
    ZERO,
    Term,
    fresh_name,
    variable,
    walk,
)
from mlir_prove.semantics.terms.polynomials import divide_out
from mlir_prove.semantics.terms.substitution import at, substitute


def join(
    run: RunState, tile: Term, inner: Term, bodies: Sequence[Term]
) -> tuple[Term, list[Term]] | None:
    with run.without(tile.args[0] > 0):
        return joined(run.knows, tile, inner, bodies)


def joined(
    knows: Callable[[Term], bool], tile: Term, inner: Term, bodies: Sequence[Term]
) -> tuple[Term, list[Term]] | None:
    """A variable over `tile * size + inner`, and `bodies` in terms of it, if that is enough."""
    if inner.is_constant or tile.is_constant:
        return None
    tiles, length = tile.args[0], inner.args[0]
    arms = _arms(length)
    sizes = [arm for arm in arms if tile not in arm.free]
    for size in sizes or [substitute(length, {tile: ZERO})]:
        position = variable(fresh_name(), UNBOUNDED)
        moved = [substitute(body, {inner: position - tile * size}) for body in bodies]
        if any(tile in body.free for body in moved) or size.hi >= HUGE:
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
        joint = [substitute(body, {position: whole}) for body in moved]
        # Trip `whole` of the one loop must be trip `inner` of tile `tile`.
        back = [substitute(body, at([whole], [tile * size + inner])) for body in joint]
        if knows(all_equal(back, bodies)):
            return whole, joint
    return None


def _arms(length: Term) -> list[Term]:
    """What `length` is the least of. A loop from `t` to `min(t + 8, n)` has `8` and `n - t`."""
    least = [part for part in (length, *length.args) if part.op == "min"]
    if length.op not in ("min", "sum") or not least:
        return [length]
    return [arm + length - least[0] for arm in least[0].args]


def split(counter: Term, body: Term) -> tuple[Term, Term, Term] | None:
    """The reverse: two variables in place of one that `body` divides."""
    if counter.is_constant:
        return None
    terms = walk([body], lambda term: counter in term.free)
    sizes = [
        term.args[1] for term in terms if term.op in ("div", "mod") and term.args[0] is counter
    ]
    for size in sorted(sizes, key=lambda size: size.hi):
        tiles, rest = divide_out(counter.args[0], size)
        if rest is ZERO and size.lo >= 0 and counter not in size.free and tiles is not ONE:
            tile, inner = variable(fresh_name(), tiles), variable(fresh_name(), size)
            return tile, inner, substitute(body, {counter: tile * size + inner})
    return None
