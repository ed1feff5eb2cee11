"""Holds each op against its rule."""

from collections.abc import Iterator, Sequence

from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.syntax import UNREAD, print_type
from mlir_prove.ir.verifier.dialects import RULES
from mlir_prove.ir.verifier.kinds import Kind
from mlir_prove.ir.verifier.rules import Rule, require, same_count


def rule_of(op: Operation) -> Rule | None:
    return None if UNREAD in op.attributes else RULES.get(op.name)


def check_operations(root: Operation) -> None:
    known = []
    for op, parent, block in _with_places(root):
        if rule := rule_of(op):
            _check_outline(op, rule)
            if parent and block:
                _check_place(op, rule, parent, block)
            known.append((op, rule))
    # Checks come second, since they look at the ops in their regions too.
    for op, rule in known:
        for check in rule.checks:
            check(op)


def _with_places(root: Operation) -> Iterator[tuple[Operation, Operation | None, Block | None]]:
    pending: list[tuple[Operation, Operation | None, Block | None]] = [(root, None, None)]
    while pending:
        place = pending.pop()
        yield place
        op = place[0]
        for region in reversed(op.regions):
            for block in reversed(region.blocks):
                pending.extend((inner, op, block) for inner in reversed(block.operations))


def _check_outline(op: Operation, rule: Rule) -> None:
    if sum(kind.repeat != "one" for kind in rule.operands) > 1:
        groups = op.operand_groups()
        same_count(op, "operand segments", len(groups), len(rule.operands))
        for group, kind in zip(groups, rule.operands, strict=True):
            _check_values(op, "operands in a segment", group, [kind])
    else:
        _check_values(op, "operands", op.operands, rule.operands)
    _check_values(op, "results", op.results, rule.results)
    for name, attribute_kind in rule.attributes.items():
        if not name.endswith("?") or name[:-1] in op.attributes:
            op.attribute(name.removesuffix("?"), attribute_kind)
    if rule.regions is not None:
        same_count(op, "regions", len(op.regions), rule.regions)
    if rule.successors is not None:
        same_count(op, "successors", len(op.successors), rule.successors)
    for region in op.regions if rule.ends_in else ():
        require(op, len(region.blocks) <= 1, "allows only one block in a region")
        for block in region.blocks:
            ends_well = block.operations and block.operations[-1].name == rule.ends_in
            require(op, ends_well, f"needs its block to end in '{rule.ends_in}'")


def _check_values(op: Operation, what: str, values: Sequence[Value], kinds: Sequence[Kind]) -> None:
    """At most one of `kinds` varies in number."""
    spare = len(values) - sum(kind.repeat == "one" for kind in kinds)
    expected: list[Kind] = []
    for kind in kinds:
        if kind.repeat == "one":
            expected.append(kind)
        else:
            expected += [kind] * (spare if kind.repeat == "many" else min(spare, 1))
    same_count(op, what, len(values), len(expected))
    for value, kind in zip(values, expected, strict=True):
        if not kind.admits(value.type):
            found = print_type(value.type)
            raise op.invalid(f"needs {value.name} to be {kind.description}, not {found}")


def _check_place(op: Operation, rule: Rule, parent: Operation, block: Block) -> None:
    if rule.is_terminator:
        require(op, op is block.operations[-1], "must be the last op of its block")
    if rule.parents is not None and rule_of(parent):
        require(op, parent.name in rule.parents, f"cannot stand directly in '{parent.name}'")
