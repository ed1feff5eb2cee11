import re

from mlir_prove.ir.attributes import StringAttr, TypeAttr, UnitAttr
from mlir_prove.ir.operation import UNREAD, Region
from mlir_prove.ir.schema import known_schema
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.dialects.scf import read_while
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.elements import integer_constant
from mlir_prove.ir.syntax.old_tosa import OLD_COUNTS, OLDER_FORM
from mlir_prove.ir.syntax.reader import Argument, Reader
from mlir_prove.ir.syntax.scanner import WORD
from mlir_prove.ir.syntax.unread import UnknownSyntax
from mlir_prove.ir.types import INDEX, TensorType

DIALECT = Dialect()
DIALECT.reads("while_loop")(read_while)

_NO_TYPE = re.compile(r"\}|loc\b")


@DIALECT.reads(
    "apply_scale argmax cast_from_block_scaled cast_to_block_scaled clamp matmul_t_block_scaled"
    f" max_pool2d maximum minimum reduce_max reduce_min {' '.join(OLD_COUNTS)}"
)
def read_plain(reader: Reader, op: Draft) -> None:
    """The usual form, but an enum may be a bare word, and the operands those of any release."""

    def entry() -> None:
        start = reader.offset
        name = reader.string() if reader.at('"') else reader.take(WORD, "a name")[0]
        if name == UNREAD:
            raise reader.error(f"the attribute name '{name}' is reserved", start)
        declared = known_schema(op.name).attributes.get(name)
        if not reader.accept("="):
            op.attributes[name] = UnitAttr()
        elif declared and declared.enum and reader.next_word():
            op.attributes[name] = declared.enum.value(reader.expect_word(*declared.enum.cases))
        else:
            op.attributes[name] = reader.attribute()

    uses = reader.uses()
    if reader.at("{"):
        reader.enclosed("{", entry)
    signature = reader.colon().signature()
    op.operands, op.results = reader.values(uses, signature.inputs), list(signature.results)


@DIALECT.reads("yield")
def read_yield(reader: Reader, op: Draft) -> None:
    """With no operands, MLIR prints a `:` all the same."""
    uses = reader.uses()
    reader.attributes(op)
    reader.colon()
    op.operands = reader.values(uses, [] if reader.peek(_NO_TYPE) else reader.types())


def _labelled_region(reader: Reader, arguments: list[Argument]) -> Region:
    """The block's own label, if it has one, names the arguments that the op has listed."""
    start = reader.end
    reader.expect("{")
    has_label = reader.at("^")
    reader.move_to(start)
    return reader.terminated_region("tosa.yield", () if has_label else arguments)


@DIALECT.reads("cond_if")
def read_cond_if(reader: Reader, op: Draft) -> None:
    condition = reader.use()
    names, uses = reader.assignments() if reader.at("(") else ([], [])
    if not reader.accept(":"):
        raise UnknownSyntax(op.name, op.position, OLDER_FORM)
    op.operands = [reader.value(condition, reader.type())]
    if reader.at("("):
        signature = reader.signature()
        op.operands += reader.values(uses, signature.inputs)
        op.results = list(signature.results)
    else:
        reader.require_types(uses, [])
        op.results = reader.arrow_types()
    arguments = [(name, value.type) for name, value in zip(names, op.operands[1:], strict=True)]
    op.regions = [_labelled_region(reader, arguments)]
    has_else = reader.accept_word("else")
    op.regions.append(_labelled_region(reader, arguments) if has_else else Region(()))
    reader.attributes(op)


@DIALECT.reads("variable")
def read_variable(reader: Reader, op: Draft) -> None:
    op.attributes["sym_name"] = StringAttr(reader.symbol())
    reader.attributes(op)
    if reader.accept("="):
        op.attributes["initial_value"], type = reader.attribute_and_type()
    else:
        type = reader.colon().type()
    if not isinstance(type, TensorType) or type.shape is None:
        raise op.invalid("needs a ranked tensor type")
    sizes = [-1 if size is None else size for size in type.shape]
    op.attributes["var_shape"] = integer_constant(sizes, TensorType((len(sizes),), INDEX))
    op.attributes["type"] = TypeAttr(type.element)
