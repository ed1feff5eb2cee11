"""TOSA before release 22: a new spelling is read, and an op whose operands differ is refused."""

from mlir_prove.ir.attributes import DialectAttr, IntegerAttr, StringAttr
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.unread import UnknownSyntax
from mlir_prove.ir.types import I32, I64, ShapeType, TensorType

OLDER_FORM = "the form of an older release"

# Each had so many operands while the others were attributes.
OLD_COUNTS = {
    **dict.fromkeys(["avg_pool2d", "negate", "rescale", "reshape", "resize", "slice", "tile"], 1),
    **dict.fromkeys(["matmul", "mul", "pad", "transpose"], 2),
    **dict.fromkeys(["conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d"], 3),
}
# An attribute that the op had, and the one that it has instead.
_OLD_ATTRIBUTES = {
    "apply_scale": ("double_round", "rounding_mode"),
    "clamp": ("min_int", "min_val"),
    "variable": ("name", "sym_name"),
}
# These enums were strings.
_ENUMS = {
    "mode": "tosa.resize_mode",
    "nan_mode": "tosa.nan_mode",
    "rounding_mode": "tosa.rounding_mode",
}


def upgrade(op: Draft) -> None:
    if _is_older(op):
        raise UnknownSyntax(op.name, op.position, OLDER_FORM)
    mode = op.attributes.get("nan_mode")
    if (
        isinstance(mode, StringAttr)
        and mode.value != "PROPAGATE"
        and "nan_mode" not in op.properties
    ):
        raise UnknownSyntax(
            op.name, op.position, "a string for 'nan_mode', which release 22 drops,"
        )
    for name, enum in _ENUMS.items():
        if isinstance(word := op.attributes.get(name), StringAttr) and word.value.isidentifier():
            op.attributes.replace(name, DialectAttr(enum, word.value))
    axis = op.attributes.get("axis")
    if isinstance(axis, IntegerAttr) and axis.type == I64 and 0 <= axis.value < 2**31:
        op.attributes.replace("axis", IntegerAttr(axis.value, I32))


def _is_older(op: Draft) -> bool:
    name, types = op.name.removeprefix("tosa."), [value.type for value in op.operands]
    if name in _OLD_ATTRIBUTES:
        old, new = _OLD_ATTRIBUTES[name]
        return old in op.attributes and new not in op.attributes
    if name == "dim":
        return any(not isinstance(type, ShapeType) for type in op.results)
    if name == "pad" and len(types) == 3:
        # The amounts were a tensor, and the padding had rank 0.
        is_scalar = isinstance(types[2], TensorType) and types[2].shape == ()
        return is_scalar or not isinstance(types[1], ShapeType)
    return len(types) == OLD_COUNTS.get(name)
