"""Which attributes belong to an op's definition. Any other one is discardable."""

from attrs import evolve

from mlir_prove.ir.attributes import ArrayAttr, DialectAttr
from mlir_prove.ir.operation import FUNCTIONS, UNREAD, Block, Operation, Region
from mlir_prove.ir.schema import DIALECTS, known_schema, schema_of

# These change an op's meaning although no definition lists them.
_NEVER_DISCARDED = (UNREAD, "linalg.memoized_indexing_maps")

# The lowering of `func.call` hands these to `llvm.call`.
_OF_LLVM_CALLS = """
    CConv TailCallKind access_groups alias_scopes convergent fastmathFlags memory_effects no_unwind
    noalias_scopes op_bundle_sizes op_bundle_tags tbaa var_callee_type will_return
"""


def inherent_names(op: Operation) -> list[str]:
    """A property counts even if the schema lacks it, since a later release may define it."""
    known = known_schema(op.name).inherent
    if op.name == "func.call":
        known = known.union(_OF_LLVM_CALLS.split())
    return [n for n in op.attributes if n in known or n in op.properties or n in _NEVER_DISCARDED]


def telling_properties(op: Operation) -> list[str]:
    """Those that would mean something else in the op's dictionary, for all we know."""
    if op.properties and (schema := schema_of(op.name)):
        return sorted({*op.properties} & op.attributes.keys() - schema.inherent)
    return [] if op.name.partition(".")[0] in DIALECTS else sorted(op.properties)


def without_discardable(op: Operation) -> Operation:
    """Functions, modules and unknown ops keep all. What loses nothing is the same object."""
    regions = tuple(map(_region_without_discardable, op.regions))
    keeps_all = op.name in (*FUNCTIONS, "builtin.module") or schema_of(op.name) is None
    names = op.attributes if keeps_all else inherent_names(op)
    if regions == op.regions and len(names) == len(op.attributes):
        return op
    return evolve(op, attributes={name: op.attributes[name] for name in names}, regions=regions)


def _region_without_discardable(region: Region) -> Region:
    blocks = []
    for block in region.blocks:
        ops = tuple(map(without_discardable, block.operations))
        blocks.append(block if ops == block.operations else Block(block.arguments, ops))
    return region if tuple(blocks) == region.blocks else Region(tuple(blocks))


def is_of_its_kind(op: Operation, name: str) -> bool:
    """MLIR drops an inherent attribute of another kind than the op declares, or refuses it."""
    value, declared = op.attributes[name], known_schema(op.name).attributes.get(name)
    if declared and not declared.is_of_kind(value):
        return False
    parts = value.elements if isinstance(value, ArrayAttr) else (value,)
    names = {part.name for part in parts if isinstance(part, DialectAttr)}
    if declared and declared.enum and declared.enum.brackets:
        return names <= {declared.enum.attribute}
    return {found.partition(".")[0] for found in names} <= {op.name.partition(".")[0]}
