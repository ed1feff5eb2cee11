import re

from attrs import evolve

from mlir_prove.ir.attributes import DialectAttr, StringAttr, SymbolRef, TypeAttr, UnitAttr
from mlir_prove.ir.operation import Region
from mlir_prove.ir.syntax.clauses import choice_of
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.dialects.func import read_body, read_signature
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.formats import format_of
from mlir_prove.ir.syntax.llvm_directives import DIRECTIVES, SPELLINGS, read_bundles
from mlir_prove.ir.syntax.llvm_types import TYPED_POINTER, VOID
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.unread import UnknownSyntax
from mlir_prove.ir.types import ArrayType, IntegerType, Type

DIALECT = Dialect()
DIALECT.directives, DIALECT.spellings = DIRECTIVES, SPELLINGS

_WITH_TYPED_POINTER = re.compile(rf"[^\n/]*{TYPED_POINTER.pattern}")


def _keywords(reader: Reader, op: Draft, *names: str) -> None:
    """A word for each of these enum attributes, where there is one."""
    for name in names:
        if reader.next_word() and (choice := choice_of(op.name, name)).starts(reader):
            op.attributes[name] = choice.read(reader)


def _comdat(reader: Reader, op: Draft) -> None:
    if reader.accept_word("comdat"):
        reader.expect("(")
        op.attributes["comdat"] = reader.attribute_of(SymbolRef, "a symbol such as @name")
        reader.expect(")")


@DIALECT.reads("func")
def read_func(reader: Reader, op: Draft) -> None:
    _keywords(reader, op, "linkage", "visibility_", "unnamed_addr", "CConv")
    op.attributes["sym_name"] = StringAttr(reader.symbol())
    arguments, signature = read_signature(reader, op)
    results = () if signature.results == (VOID,) else signature.results
    op.attributes["function_type"] = TypeAttr(evolve(signature, results=results))
    if reader.accept_word("vscale_range"):
        if len(bounds := reader.enclosed("(", lambda: reader.integer(32))) != 2:
            raise op.invalid("needs two numbers for 'vscale_range'")
        body = "minRange = {} : i32, maxRange = {} : i32".format(*bounds)
        op.attributes["vscale_range"] = DialectAttr("llvm.vscale_range", body)
    _comdat(reader, op)
    read_body(reader, op, arguments)


@DIALECT.reads("mlir.global")
def read_global(reader: Reader, op: Draft) -> None:
    # Releases differ in which of `unnamed_addr` and `thread_local` comes first.
    _keywords(reader, op, "linkage", "visibility_", "unnamed_addr")
    if reader.accept_word("thread_local"):
        op.attributes["thread_local_"] = UnitAttr()
        _keywords(reader, op, "unnamed_addr")
    reader.flag(op, "constant")
    op.attributes["sym_name"] = StringAttr(reader.symbol())
    reader.expect("(")
    if not reader.at(")"):
        op.attributes["value"] = reader.attribute()
    reader.expect(")")
    _comdat(reader, op)
    reader.attributes(op)
    op.attributes.setdefault("linkage", DialectAttr("llvm.linkage", "external"))
    type: Type
    if isinstance(text := op.attributes.get("value"), StringAttr) and not reader.at(":"):
        type = ArrayType(len(text.value.encode(errors="surrogateescape")), IntegerType(8))
    else:
        type = reader.colon().type()
    op.attributes["global_type"] = TypeAttr(type)
    op.regions = [reader.region() if reader.at("{") and not reader.at("{-#") else Region(())]


@DIALECT.reads("call")
def read_call(reader: Reader, op: Draft) -> None:
    _keywords(reader, op, "CConv", "TailCallKind")
    if not (pointer := [reader.use()] if reader.at("%") else []):
        op.attributes["callee"] = reader.attribute_of(SymbolRef, "a symbol such as @name")
    arguments = reader.enclosed("(", reader.use)
    if reader.accept_word("vararg"):
        reader.expect("(")
        op.attributes["var_callee_type"] = TypeAttr(reader.type())
        reader.expect(")")
    bundled = read_bundles(reader, op)
    reader.attributes(op)
    reader.colon()
    if pointer and reader.at("("):
        raise UnknownSyntax(op.name, op.position, "a typed pointer")
    operands = [reader.value(use, reader.type()) for use in pointer]
    if pointer:
        reader.expect(",")
    _, signature = read_signature(reader, op)
    op.set_segments(operands + reader.values(arguments, signature.inputs), bundled)
    op.results = list(signature.results)


@DIALECT.reads("intr.assume")
def read_assume(reader: Reader, op: Draft) -> None:
    condition, bundled = reader.use(), read_bundles(reader, op)
    op.operands = [reader.value(condition, reader.colon().type()), *bundled]
    reader.attributes(op)


@DIALECT.reads("getelementptr load store intr.lifetime.start intr.lifetime.end")
def read_unless_outdated(reader: Reader, op: Draft) -> None:
    """Older releases wrote less for a typed pointer, and a size for a lifetime."""
    if reader.peek(_WITH_TYPED_POINTER):
        raise UnknownSyntax(op.name, op.position, "a typed pointer")
    if not (form := format_of(op.name)) or ("lifetime" in op.name and not reader.at("%")):
        raise UnknownSyntax(op.name, op.position)
    form.read(reader, op)
