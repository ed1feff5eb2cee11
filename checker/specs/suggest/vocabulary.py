"""The quantities that a precondition can speak of."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from mlir_prove.checker.rules.expressions import Expression, apply, number, value
from mlir_prove.checker.rules.scope import Scope
from mlir_prove.checker.rules.snippets import member
from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.shapes import strides_and_offset
from mlir_prove.ir.types import INDEX, MemRefType, TensorType

_SLICE_OPERANDS = ("static_offsets", "static_sizes", "static_strides")


@frozen
class Window:
    offsets: Expression
    sizes: Expression
    strides: Expression


@frozen
class Vocabulary:
    """`roles` names what a quantity is used as, in words for a reader."""

    quantities: tuple[Expression, ...]
    windows: tuple[Window, ...]
    roles: dict[Expression, str]

    @property
    def extents(self) -> list[Expression]:
        return [quantity for quantity, role in self.roles.items() if role == "size"]


def vocabulary_of(module: Operation, scope: Scope, has_one_rank: bool) -> Vocabulary:
    """`module` and `scope` are of one instance, the higher its rank the better."""
    declared = list(_declared(scope))
    roles = {q: q.operator for q in declared if q.operator != "value"}
    windows = tuple(dict.fromkeys(_windows(module, scope)))
    for window in windows:
        for role in ("offset", "size", "stride"):
            if (quantity := getattr(window, f"{role}s")).operator != "number":
                roles.setdefault(quantity, role)
    items = []
    for quantity in declared:
        entries = scope.scalars(quantity)
        if isinstance(entries, list) and (has_one_rank or quantity.operator != "value"):
            # Where the rank varies, only the axes in front of the generic ones are always there.
            count = len(entries) - (0 if has_one_rank else scope.rank)
            items += [Expression("item", (quantity,), axis) for axis in range(count)]
    return Vocabulary(tuple(dict.fromkeys([*declared, *roles, *items])), windows, roles)


def _declared(scope: Scope) -> Iterator[Expression]:
    packs = {member(pack, axis): pack for pack in scope.packs for axis in range(scope.rank)}
    for name, type in scope.parameters.items():
        if type == INDEX:
            yield value(packs.get(name, name))
        if isinstance(type, TensorType | MemRefType) and None in (type.shape or ()):
            yield apply("size", value(name))
        if isinstance(type, MemRefType) and type.shape is not None and type.layout is not None:
            layout = strides_and_offset(type)
            if layout and layout.offset is None:
                yield apply("offset", value(name))
            if layout and None in layout.strides:
                yield apply("stride", value(name))


def _windows(module: Operation, scope: Scope) -> Iterator[Window]:
    """The slices whose operands are all parameters, their extents, or constants."""
    for function in module.body.operations:
        if function.name != "func.func" or function.string("sym_name") not in ("src", "tgt"):
            continue
        known = dict(zip(function.body.arguments, map(value, scope.parameters), strict=False))
        for op in function.walk():
            _learn(op, known, scope)
            if all(name in op.attributes for name in _SLICE_OPERANDS):
                groups = zip(_SLICE_OPERANDS, op.operand_groups()[-3:], strict=True)
                lists = [op.mixed(name, operands) for name, operands in groups]
                if all(lists) and all(isinstance(e, int) or e in known for r in lists for e in r):
                    spelt = [
                        [number(e) if isinstance(e, int) else known[e] for e in r] for r in lists
                    ]
                    yield Window(*[_as_list(entries, scope) for entries in spelt])


def _learn(op: Operation, known: dict[Value, Expression], scope: Scope) -> None:
    if op.name == "arith.constant" and isinstance(found := op.attributes["value"], IntegerAttr):
        known[op.results[0]] = number(found.value)
    elif has_trait(op.name, "ShapedDim") and all(o in known for o in op.operands):
        subject, axis = [known[operand] for operand in op.operands]
        rank = len(getattr(scope.parameters.get(str(subject.datum)), "shape", None) or ())
        if axis.operator == "number" and 0 <= int(axis.datum) < rank:
            known[op.results[0]] = Expression("item", (apply("size", subject),), axis.datum)


def _as_list(entries: Sequence[Expression], scope: Scope) -> Expression:
    """With packs in place of their members, so that it holds at any rank."""
    if entries[0].operator == "number" and len(set(entries)) == 1:
        return entries[0]
    spelt = list(entries)
    for pack in sorted(scope.packs) if scope.rank else ():
        members = scope.scalars(value(pack))
        for start in reversed(range(len(spelt))):
            if spelt[start : start + scope.rank] == members:
                spelt[start : start + scope.rank] = [value(pack)]
    return spelt[0] if len(spelt) == 1 else apply("list", *spelt)
