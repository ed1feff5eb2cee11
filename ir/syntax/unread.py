"""Getting past custom syntax that we do not know, so that the rest of the file is still read."""

import re
from collections.abc import Sequence

from attrs import evolve

from mlir_prove.ir.attributes import Attribute, OpaqueAttr, StringAttr, TypeAttr, UnitAttr
from mlir_prove.ir.errors import Position
from mlir_prove.ir.operation import FUNCTIONS, UNREAD, Block, Operation, Region, Value
from mlir_prove.ir.syntax.attribute_reader import AttributeReader
from mlir_prove.ir.syntax.builder import scalar_type
from mlir_prove.ir.syntax.literals import BadLiteral
from mlir_prove.ir.syntax.scanner import BLANKS, NAME, STRING, WORD
from mlir_prove.ir.types import FunctionType

# On an op that is `UNREAD`: what stopped us, if it was not unknown syntax.
UNREAD_CAUSE = "mlir_prove.unread_cause"
# On one that is a transform script.
UNREAD_SCRIPT = "mlir_prove.unread_script"
_SCRIPTS = ("transform.", '"transform.')

# Each ends where MLIR ends it, since the next op may follow with no blank.
_NUMBER = r"0x[0-9a-fA-F]+|[0-9]+(?:\.[0-9]*(?:[eE][-+]?[0-9]+)?)?"
_TOKEN = rf'{STRING}|[%#!^]{NAME}|@?{WORD.pattern}|{_NUMBER}|[^"]'
_OP_START = (
    rf"%[^=(){{}}\[\]<>\n]*=(?!=)|{STRING}{BLANKS}\(|[A-Za-z_]\w*\.\w|module\b"
    rf"|[#!][\w$-]+{BLANKS}=|\^"
)
_CLAUSES = r"(?>(?:[A-Za-z_]\w*+(?:<[^<>\n]*>|\([^()\n]*\)|\[[^][\n]*\])? *)+)[:{]"


class UnknownSyntax(Exception):
    """The op at `position` is written in a way that we cannot read."""

    def __init__(self, name: str, position: Position, cause: str | None = None) -> None:
        self.name = name
        self.position = position
        self.cause = cause

    def stand_in(self, reader: AttributeReader, start: int, **attributes: Attribute) -> Operation:
        """Holds all that `reader` has passed since `start`, and the blobs that it names."""
        text = reader.standalone_text(start)
        attributes[UNREAD] = StringAttr(text)
        if self.cause:
            attributes[UNREAD_CAUSE] = StringAttr(self.cause)
        if blobs := reader.resources.named_in(text):
            attributes["mlir_prove.resources"] = OpaqueAttr("unit", blobs)
        return Operation(self.name, attributes=attributes, position=self.position)


def at_unknown_clause(reader: AttributeReader) -> bool:
    """Whether words stand before an op's `:`, as they do when a later release adds a flag."""
    if reader.at_line_start() or not reader.peek(re.compile(_CLAUSES)):
        return False
    word = reader.next_word()
    try:
        return word not in ("tensor", "memref", "vector") and scalar_type(word) is None
    except BadLiteral:
        return False


def skip_op(reader: AttributeReader, start: int, cause: UnknownSyntax) -> Operation:
    """Passes the rest of an op of a module, from its name to where the next op seems to start."""
    token, op_start = re.compile(_TOKEN), re.compile(_OP_START)
    name = reader.take(token, "an operation")[0]
    # Scripts are never compared, so one must not take in the op that follows it.
    is_script = name.startswith(_SCRIPTS)
    while (reader.next_word() or reader.at('"')) and not reader.at_line_start():
        if reader.next_word() == "func.func" or (is_script and reader.peek(op_start)):
            break
        reader.take(token, "the end of the string")
    attributes: dict[str, Attribute] = (
        {"sym_name": StringAttr(reader.symbol())} if reader.at("@") else {}
    )
    while not (reader.at_end() or reader.at(("}", "{-#")) or reader.next_word() == "func.func"):
        if (is_script or reader.at_line_start()) and reader.peek(op_start):
            break
        if reader.at(("(", "[", "{")):
            reader.skip_balanced()
            continue
        taken = reader.take(token, "the end of the string")[0]
        if taken.startswith(("#", "!")) and reader.at("<") and not reader.skip_brackets():
            raise reader.expected("the end of the attribute or type")
    if is_script:
        attributes[UNREAD_SCRIPT] = UnitAttr()
    return cause.stand_in(reader, start, **attributes)


def without_false_guesses(members: Sequence[Operation]) -> tuple[Operation, ...]:
    return _without_false_names(_without_false_scripts(members))


def _without_false_scripts(members: Sequence[Operation]) -> list[Operation]:
    """What follows an op whose end was guessed may be its tail, and so must be compared."""
    kept: list[Operation] = []
    for op in members:
        last = kept[-1].attributes if kept else {}
        if UNREAD in last and UNREAD_SCRIPT not in last and UNREAD_SCRIPT in op.attributes:
            op = evolve(
                op, attributes={n: a for n, a in op.attributes.items() if n != UNREAD_SCRIPT}
            )
        kept.append(op)
    return kept


def _without_false_names(members: Sequence[Operation]) -> tuple[Operation, ...]:
    """The first symbol in unread text is its name, unless another op of the module has that."""
    taken = {op.attributes.get("sym_name") for op in members if UNREAD not in op.attributes}

    def settled(op: Operation) -> Operation:
        if UNREAD not in op.attributes or "sym_name" not in op.attributes:
            return op
        if op.attributes["sym_name"] not in taken:
            taken.add(op.attributes["sym_name"])
            return op
        return evolve(op, attributes={n: a for n, a in op.attributes.items() if n != "sym_name"})

    return tuple(map(settled, members))


def with_unread_body(function: Operation, stand_in: Operation) -> Operation:
    arguments = function.body.arguments
    signature = function.attributes.get("function_type")
    if (
        not arguments
        and isinstance(signature, TypeAttr)
        and isinstance(signature.type, FunctionType)
    ):
        arguments = tuple(Value(f"%arg{i}", type) for i, type in enumerate(signature.type.inputs))
    return evolve(function, regions=(Region((Block(arguments, (stand_in,)),)),))


def unread_text(op: Operation) -> str | None:
    """The source of a function or of a module's op that was not read."""
    if op.name in FUNCTIONS and op.regions and op.regions[0].blocks and op.body.operations:
        op = op.body.operations[0]
    text = op.attributes.get(UNREAD)
    return text.value if isinstance(text, StringAttr) else None
