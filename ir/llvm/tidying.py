"""Undoing the detours that a lowering leaves in a function. None changes what it means."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from attrs import evolve

from mlir_prove.ir.attributes import Attribute, DenseArray, IntegerAttr, StringAttr
from mlir_prove.ir.graphs import passed_on
from mlir_prove.ir.llvm.conversion import is_conversion
from mlir_prove.ir.llvm.flow import CAST, callee_of
from mlir_prove.ir.llvm.layout import is_llvm_type
from mlir_prove.ir.llvm.runtime import runtime_function
from mlir_prove.ir.operation import SEGMENTS, Block, Operation, Region, Value
from mlir_prove.ir.types import I1, I32, MemRefType

_BRANCHES = ("cf.br", "cf.cond_br", "cf.switch")
# Besides `puts` and `abort`, a block that reports a failed assertion has only these.
_OF_MESSAGES = (CAST, "llvm.getelementptr", "memref.get_global")


def tidied(function: Operation, symbols: Mapping[str, Operation]) -> Operation:
    function = _with_regions(function, lambda region: _with_assertions(region, symbols))
    same = _copies(function)
    ops = list(function.walk())
    used = [same.get(v, v) for op in ops if not _is_conversion(op) for v in op.operands]
    needed, casts = set(used), {op.results[0]: op for op in ops if _is_conversion(op)}
    for value in used:
        if value in casts and (operand := casts[value].operands[0]) not in needed:
            needed.add(operand)
            used.append(same.get(operand, operand))
            needed.add(used[-1])
    unneeded = {op for value, op in casts.items() if value not in needed or value in same}
    return _with_regions(function, lambda region: _without(region, same, unneeded))


def _with_regions(op: Operation, change: Callable[[Region], Region]) -> Operation:
    def region(old: Region) -> Region:
        blocks = [
            Block(b.arguments, tuple([_with_regions(inner, change) for inner in b.operations]))
            for b in old.blocks
        ]
        return change(Region(tuple(blocks)))

    return evolve(op, regions=tuple(map(region, op.regions))) if op.regions else op


# Casts that cancel, and block arguments that are always one value


def _is_conversion(op: Operation) -> bool:
    is_single = op.name == CAST and len(op.operands) == 1 == len(op.results)
    return is_single and is_conversion(op.operands[0].type, op.results[0].type)


def _copies(function: Operation) -> dict[Value, Value]:
    """Each value that is always another one. A descriptor in a loop is then known on each trip."""
    casts = {op.results[0]: op.operands[0] for op in function.walk() if _is_conversion(op)}
    given = {a: values for op in function.walk() for r in op.regions for a, values in _given(r)}
    same: dict[Value, Value] = {}

    def original(value: Value) -> Value:
        while value in same:
            value = same[value]
        return value

    count = -1
    while count != len(same):
        count = len(same)
        for result, operand in casts.items():
            first = original(casts.get(original(operand), result))
            if result not in same and first is not result and first.type == result.type:
                same[result] = first
        for argument, values in given.items():
            others = {*map(original, values)} - {argument}
            if argument not in same and len(others) == 1:
                same[argument] = others.pop()
    return {value: original(value) for value in same}


def _given(region: Region) -> Iterator[tuple[Value, list[Value]]]:
    """What each block argument that holds pointers may be given."""
    ends = [block.operations[-1] for block in region.blocks if block.operations]
    found: dict[Value, list[Value]] = defaultdict(list)
    if all(end.name in _BRANCHES or not end.successors for end in ends):
        for end in ends:
            for number, values in zip(end.successors, passed_on(end), strict=True):
                for argument, value in zip(region.blocks[number].arguments, values, strict=True):
                    found[argument].append(value)
    for argument, given in found.items():
        if is_llvm_type(argument.type) or isinstance(argument.type, MemRefType):
            yield argument, given


def _without(region: Region, same: Mapping[Value, Value], unneeded: set[Operation]) -> Region:
    def rewritten(op: Operation) -> Operation:
        if op.name in _BRANCHES:
            takers = [region.blocks[number].arguments for number in op.successors]
            pairs = zip(takers, passed_on(op), strict=True)
            kept = [[v for a, v in zip(*pair, strict=True) if a not in same] for pair in pairs]
            op = _passing(op, kept)
        if not any(operand in same for operand in op.operands):
            return op
        return evolve(op, operands=tuple([same.get(v, v) for v in op.operands]))

    def block(old: Block) -> Block:
        ops = [rewritten(op) for op in old.operations if op not in unneeded]
        return Block(tuple([a for a in old.arguments if a not in same]), tuple(ops))

    return Region(tuple(map(block, region.blocks)))


def _passing(branch: Operation, groups: list[list[Value]]) -> Operation:
    passed, sizes = [value for group in groups for value in group], tuple(map(len, groups))
    if branch.name == "cf.br":
        return evolve(branch, operands=tuple(passed))
    counts: dict[str, Attribute] = {SEGMENTS: DenseArray(I32, (1, sizes[0], sum(sizes[1:])))}
    if branch.name == "cf.switch":
        counts["case_operand_segments"] = DenseArray(I32, sizes[1:])
    attributes = {**branch.attributes, **counts}
    return evolve(branch, operands=(branch.operands[0], *passed), attributes=attributes)


# Assertions


def _with_assertions(region: Region, symbols: Mapping[str, Operation]) -> Region:
    """A branch to a block that only aborts is a `cf.assert`, and so no way out of a loop."""
    failing = {n for n, block in enumerate(region.blocks) if n and _only_aborts(block, symbols)}
    if not failing:
        return region
    blocks = [_asserting(block, failing) for block in region.blocks]
    entered = {number for block in blocks for number in block.operations[-1].successors}
    kept = [number for number in range(len(blocks)) if number not in failing - entered]
    places = {number: place for place, number in enumerate(kept)}

    def renumbered(block: Block) -> Block:
        *body, end = block.operations
        end = evolve(end, successors=tuple([places[number] for number in end.successors]))
        return Block(block.arguments, (*body, end))

    return Region(tuple([renumbered(blocks[number]) for number in kept]))


def _only_aborts(block: Block, symbols: Mapping[str, Operation]) -> bool:
    def reports(op: Operation) -> bool:
        callee = symbols.get(callee_of(op) or "") if op.name == "llvm.call" else None
        return op.name in _OF_MESSAGES or bool(
            callee and runtime_function(callee) in ("abort", "puts")
        )

    *body, end = block.operations
    return end.name == "llvm.unreachable" and all(map(reports, body))


def _asserting(block: Block, failing: set[int]) -> Block:
    *body, end = block.operations
    if end.name != "cf.cond_br" or len(failing.intersection(end.successors)) != 1:
        return block
    holds, onward = end.operands[0], int(end.successors[0] in failing)
    if onward:
        true, negated = Value("%true", I1), Value(f"{holds.name}.not", I1)
        body.append(Operation("arith.constant", (), (true,), {"value": IntegerAttr(1, I1)}))
        body.append(Operation("arith.xori", (holds, true), (negated,)))
        holds = negated
    failure = {"msg": StringAttr("that the program does not abort")}
    body.append(Operation("cf.assert", (holds,), (), failure, position=end.position))
    passed, successors = passed_on(end)[onward], (end.successors[onward],)
    jump = Operation("cf.br", passed, successors=successors, position=end.position)
    return Block(block.arguments, (*body, jump))
