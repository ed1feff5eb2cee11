"""Structured ops, on tensors and on memrefs."""

from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import Builder, Known, listed, with_types
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.scalars import combine, negate
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import INDEX, FloatType, IntegerType, Type

# The loops that index each operand, as letters. The last operand is the output.
_CONTRACTIONS = {
    "dot": "k,k,",
    "matvec": "mk,k,m",
    "vecmat": "k,kn,n",
    "matmul": "mk,kn,mn",
    "batch_matmul": "bmk,bkn,bmn",
}


def operands_of(inputs: Sequence[Known], output: Known) -> str:
    return f"ins({with_types(inputs)}) " * bool(inputs) + f"outs({output.typed})"


def _partner(b: Builder, first: Known, sizes: Sequence[int]) -> Known:
    return b.sized(first.kind, first.element, sizes)


def _payload(
    b: Builder, element: Type, count: int, loops: int = 0, may_read: bool = True
) -> tuple[str, list[str]]:
    """The block's arguments and its lines. The last argument is the output's element."""
    arguments = [Known(b.name(), element) for _ in range(count)]
    outside = b.scalar(element) if b.chance(0.25) else None
    with b.region() as body:
        terms = arguments[:-1] + [outside] * (outside is not None)
        if loops and isinstance(element, IntegerType) and b.chance(0.25):
            index = b.define(f"linalg.index {b.random.randrange(loops)} : index", INDEX)
            terms.append(
                b.define(f"arith.index_cast {index.typed} to {print_type(element)}", element)
            )
        if not terms or (may_read and b.chance(0.6)):
            terms.append(arguments[-1])
        value, *others = [term for term in terms if term and b.chance(0.9)] or (
            arguments[-1:] if may_read else arguments[:1]
        )
        for place, other in enumerate(others):
            if b.chance(0.5):
                kind = "f" if isinstance(element, FloatType) else "i"
                op = "add" if place + 1 == len(others) else "mul"
                value = b.define(f"arith.{op}{kind} {value}, {other.typed}", element)
            else:
                value = combine(b, *b.shuffled([value, other]))
            value = negate(b, value) if b.chance(0.1) else value
        b.say(f"linalg.yield {value.typed}")
    return listed([f"{argument}: {argument.spelt}" for argument in arguments]), body


@makes("linalg.", "generic index yield")
def generic(b: Builder) -> None:
    first = b.shaped()
    extents = [*first.sizes, *[b.extent()] * b.chance(0.35)]
    loops = list(range(len(extents)))

    def some_loops() -> list[int]:
        kept = loops if b.chance(0.5) else [loop for loop in loops if b.chance(0.7)]
        return b.shuffled(kept) if b.chance(0.3) else kept

    maps = [loops[: first.rank], *[some_loops() for _ in range(b.one_of([0, 1, 1, 2]))]]
    if len(loops) > first.rank and not any(loops[-1] in used for used in maps):
        maps.append(loops)
    operands = [first, *[_partner(b, first, [extents[d] for d in used]) for used in maps[1:]]]
    if b.chance(0.2):
        maps.reverse()
        operands.reverse()
    order = b.shuffled(loops) if b.chance(0.3) else loops
    dims = listed([f"d{loop}" for loop in order])
    texts = [f"affine_map<({dims}) -> ({listed([f'd{d}' for d in used])})>" for used in maps]
    iterators = ['"parallel"' if loop in maps[-1] else '"reduction"' for loop in order]
    arguments, body = _payload(b, first.element, len(operands), len(loops))
    *inputs, output = operands
    traits = f"indexing_maps = [{listed(texts)}], iterator_types = [{listed(iterators)}]"
    text = (
        f"linalg.generic {{{traits}}}"
        f" {operands_of(inputs, output)} {b.braced([f'  ^bb0({arguments}):', *body])}"
    )
    b.update(text, output, f" -> {output.spelt}")


def contraction(b: Builder) -> None:
    first = b.shaped(least_rank=1)
    name = b.one_of([n for n, form in _CONTRACTIONS.items() if form.index(",") == first.rank])
    forms = _CONTRACTIONS[name].split(",")
    extents = {loop: b.extent() for loop in "bmnk"} | dict(zip(forms[0], first.sizes, strict=True))
    second, output = (_partner(b, first, [extents[loop] for loop in form]) for form in forms[1:])
    b.update(f"linalg.{name} {operands_of([first, second], output)}", output, f" -> {output.spelt}")


@makes("linalg.", "map")
def elementwise(b: Builder) -> None:
    first = b.shaped()
    name = b.op("linalg.", "copy copy add mul max map map map")
    more = b.one_of([0, 1]) if name == "map" else int(name != "copy")
    inputs = [
        first,
        *[b.sized(first.kind, first.element, first.sizes, first.shape) for _ in range(more)],
    ]
    output = b.sized(first.kind, first.element, first.sizes, first.shape)
    text = f"linalg.{name} {operands_of(inputs, output)}"
    if name != "map":
        b.update(text, output, f" -> {output.spelt}")
        return
    # Bufferization loses the output's elements.
    arguments, body = _payload(b, first.element, len(inputs) + 1, may_read=not b.is_run)
    b.update(f"{text} ({arguments}) {b.braced(body)}", output)


def _rearranged(b: Builder, source: Known, axes: Sequence[int]) -> Known:
    shape = tuple(source.shape[axis] for axis in axes)
    return b.sized(source.kind, source.element, [source.sizes[axis] for axis in axes], shape)


@makes("linalg.", "transpose")
def transpose(b: Builder) -> None:
    source = b.shaped(least_rank=1)
    order = b.shuffled(range(source.rank))
    output = _rearranged(b, source, order)
    b.update(f"linalg.transpose {operands_of([source], output)} permutation = {order}", output)


@makes("linalg.", "broadcast")
def broadcast(b: Builder) -> None:
    source = b.shaped()
    rank = source.rank + (b.one_of([0, 1, 1, 2]) if source.rank < 4 else 0)
    added = sorted(b.random.sample(range(rank), rank - source.rank))
    sizes, shape = list(source.sizes), list(source.shape)
    for axis in added:
        sizes.insert(axis, b.extent())
        shape.insert(axis, b.blurred([sizes[axis]])[0])
    output = b.sized(source.kind, source.element, sizes, tuple(shape))
    b.update(f"linalg.broadcast {operands_of([source], output)} dimensions = {added}", output)


@makes("linalg.", "reduce")
def reduce(b: Builder) -> None:
    source = b.shaped(least_rank=1)
    axes = sorted(b.shuffled(range(source.rank))[: b.one_of([1, 1, 2])])
    output = _rearranged(b, source, [axis for axis in range(source.rank) if axis not in axes])
    arguments, body = _payload(b, source.element, 2)
    text = f"linalg.reduce {operands_of([source], output)} dimensions = {axes}"
    b.update(f"{text} ({arguments}) {b.braced(body)}", output)


@makes("linalg.", "fill")
def fill(b: Builder) -> None:
    b.filled(b.shaped())


STEPS = (generic, generic, generic, contraction, elementwise, transpose, broadcast, reduce, fill)
