"""The values that a pattern's open attributes take."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, product

from mlir_prove.checker.rules.pdl.graph import Graph, Op, leading_to
from mlir_prove.checker.rules.pdl.nodes import Node
from mlir_prove.ir.attributes import Attribute, DialectAttr, UnitAttr
from mlir_prove.ir.schema import AttributeSchema
from mlir_prove.ir.syntax.builder import dialect_attribute
from mlir_prove.semantics.interpreter import registry

# An open attribute: its handle, or the op and the name if the pattern does not mention it.
Key = Node | tuple[Op, str]
Choice = Mapping[Key, Attribute | None]

# Flags that act alike. Those of the first kind only make a result poison.
_POISONING = {"overflowFlags": ("nsw", "nuw"), "fastmath": ("nnan", "ninf")}
_RELAXING = {"overflowFlags": (), "fastmath": ("nsz", "reassoc,contract,arcp,afn")}
# Any attribute with a certain interface will do here, and MLIR has just one.
_SOLE_VALUES: dict[tuple[str, str], list[Attribute]] = {
    ("ub.poison", "value"): [DialectAttr("ub.poison")]
}


def key_of(op: Op, name: str) -> Key:
    return op.node.attributes.get(name) or (op, name)


def choices(graph: Graph, has_lanes: bool) -> Iterator[Choice]:
    """The plainest first. The value of a constant is not among them, as it becomes an argument."""
    everyone = (*graph.matched, *graph.created)
    uses = Counter(handle for op in everyone for handle in op.node.attributes.values())
    kept = leading_to([*graph.replacements, *[s for op in graph.created for s in op.operands]])
    options: dict[Key, list[Attribute | None]] = {}
    for op in graph.matched:
        for name, declared in op.schema.attributes.items():
            key = key_of(op, name)
            is_named = isinstance(key, Node)
            if (isinstance(key, Node) and key.constant) or (op.is_constant and name == "value"):
                continue
            if (
                not is_named
                and (meaning := registry.find(op.schema.name))
                and name in meaning.ignores
            ):
                continue
            is_shared = isinstance(key, Node) and uses[key] > 1
            each_alone = is_shared or has_lanes
            values = _SOLE_VALUES.get((op.schema.name, name)) or _values(declared, each_alone)
            if values is None:
                subject = f"any value for '{name}' of op '{op.schema.name}'"
                raise graph.unsupported(subject, op.node)
            # A handle matches only an attribute that is there.
            absent = [None] * (declared.optional and not is_named)
            # Flags that only the source has can but weaken it.
            is_idle = not is_shared and op not in kept and name in (*_POISONING, "isExact")
            own = [*absent, *values][: 1 if is_idle else None]
            options[key] = [value for value in options.get(key, own) if value in own]
    for values_chosen in product(*options.values()):
        yield dict(zip(options, values_chosen, strict=True))


def _values(declared: AttributeSchema, each_alone: bool) -> list[Attribute] | None:
    """On one scalar, a flag that poisons and is not copied gives what none or all of them give."""
    enum = declared.enum
    if declared.kind == "unit":
        return [UnitAttr()]
    if declared.kind != "enum" or enum is None:
        return None
    if not enum.flags:
        return [enum.value(word) for word in enum.cases]
    if declared.name not in _POISONING or not enum.attribute.startswith("arith."):
        return None
    poisoning = _POISONING[declared.name]
    groups = [*(poisoning if each_alone else [",".join(poisoning)]), *_RELAXING[declared.name]]
    sets = [chosen for size in range(len(groups) + 1) for chosen in combinations(groups, size)]
    return [dialect_attribute(enum.attribute, ",".join(chosen)) for chosen in sets]


def attributes_of(op: Op, choice: Choice) -> dict[str, Attribute]:
    """Without the value of an open constant."""
    given = {name: key.constant or choice.get(key) for name, key in op.node.attributes.items()}
    unmentioned = {name: choice.get((op, name)) for name in op.schema.attributes}
    return {name: value for name, value in (unmentioned | given).items() if value is not None}


def is_open_constant(op: Op) -> bool:
    handle = op.node.attributes.get("value")
    return op.is_constant and (handle is None or handle.constant is None)


def has_open_fastmath(op: Op) -> bool:
    """Whether the op may have flags that let it choose, even if no instance gives it them."""
    handle = op.node.attributes.get("fastmath")
    return "fastmath" in op.schema.attributes and (handle is None or handle.constant is None)
