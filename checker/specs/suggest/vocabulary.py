"""The quantities that a precondition can speak of."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from mlir_prove.checker.rules.expressions import Expression, apply, number, value
from mlir_prove.checker.rules.rewrite import Rewrite
from mlir_prove.checker.rules.scope import Scope, is_integer
from mlir_prove.checker.rules.snippets import member
from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.shapes import strides_and_offset
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, IntegerType, MemRefType, TensorType

_MOST_NUMBERS = 12
_WIDEST_BOUND = 64
_SLICE_OPERANDS = ("static_offsets", "static_sizes", "static_strides")


@frozen
class Window:
    offsets: Expression
    sizes: Expression
    strides: Expression


@frozen
class Vocabulary:
    """`roles` names what a quantity is used as, in words for a reader.

    `integers` are the quantities that are data, and `numbers` those at which a range may end.
    """

    quantities: tuple[Expression, ...]
    windows: tuple[Window, ...]
    roles: dict[Expression, str]
    integers: tuple[Expression, ...]
    numbers: tuple[int, ...]

    @property
    def extents(self) -> list[Expression]:
        return [quantity for quantity, role in self.roles.items() if role == "size"]


def vocabulary_of(rewrites: Sequence[Rewrite], has_one_rank: bool) -> Vocabulary:
    """The last of `rewrites` has the highest rank."""
    module, scope = rewrites[-1].module, rewrites[-1].scope
    declared = [
        quantity
        for quantity in _declared(scope)
        if quantity.operator != "value" or all(_is_integer(quantity, r.scope) for r in rewrites)
    ]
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
    data = {v.name for op in module.walk() if _computes(op) for v in op.operands}
    integers = [q for q in dict.fromkeys(declared) if q.operator == "value" and q.datum in data]
    numbers = dict.fromkeys(n for rewrite in rewrites for n in _numbers(rewrite.module))
    quantities = tuple(dict.fromkeys([*declared, *roles, *items]))
    return Vocabulary(quantities, windows, roles, tuple(integers), tuple(numbers)[:_MOST_NUMBERS])


def _is_integer(quantity: Expression, scope: Scope) -> bool:
    name = str(quantity.datum)
    names = [member(name, axis) for axis in range(scope.rank)] if name in scope.packs else [name]
    return all(is_integer(scope.parameters[name]) for name in names)


def _computes(op: Operation) -> bool:
    return op.name.partition(".")[0] in ("arith", "index", "math")


def _numbers(module: Operation) -> Iterator[int]:
    """Its constants, and the ends of the types that it converts between."""
    for op in filter(_computes, module.walk()):
        if isinstance(found := op.attributes.get("value"), IntegerAttr):
            yield found.value
        types = {value.type for value in (*op.operands, *op.results)} - {I1}
        for type in sorted(types, key=print_type) if len(types) > 1 else ():
            if isinstance(type, IntegerType) and type.width <= _WIDEST_BOUND:
                yield from (-(1 << type.width - 1), 1 << type.width - 1, 1 << type.width)


def _declared(scope: Scope) -> Iterator[Expression]:
    packs = {member(pack, axis): pack for pack in scope.packs for axis in range(scope.rank)}
    for name, type in scope.parameters.items():
        if is_integer(type):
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
