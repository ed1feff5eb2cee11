from collections.abc import Sequence

from mlir_prove.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr, TypeAttr
from mlir_prove.ir.operation import Operation, Region
from mlir_prove.ir.syntax.attribute_printer import (
    print_attribute,
    print_result_types,
    print_symbol,
    print_type,
)
from mlir_prove.ir.syntax.clauses import NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Argument, Reader
from mlir_prove.ir.syntax.scopes import Use
from mlir_prove.ir.types import FunctionType, LlvmFunctionType, Type

DIALECT = Dialect()

_VISIBILITIES = ("public", "private", "nested")
_Parameter = tuple[Use | None, Type, DictionaryAttr]


@DIALECT.reads("func")
def read_func(reader: Reader, op: Draft) -> None:
    if reader.next_word() in _VISIBILITIES:
        op.attributes["sym_visibility"] = StringAttr(reader.expect_word(*_VISIBILITIES))
    op.attributes["sym_name"] = StringAttr(reader.symbol())
    arguments, signature = read_signature(reader, op)
    op.attributes["function_type"] = TypeAttr(signature)
    read_body(reader, op, arguments)


def read_signature(reader: Reader, op: Draft) -> tuple[list[Argument], FunctionType]:
    """Gives `op` the attributes of the parameters. Only an LLVM function may end them in `...`."""
    start = reader.offset
    listed = reader.enclosed(
        "(", lambda: None if reader.accept("...") else _parameter(reader, may_be_named=True)
    )
    inputs = [parameter for parameter in listed if parameter]
    if None in (listed[:-1] if op.name == "llvm.func" else listed):
        raise reader.error("expected '...' only as the last argument of an LLVM function", start)
    arguments = [(name, type) for name, type, _ in inputs if name]
    if arguments and len(arguments) != len(inputs):
        raise reader.error("expected a name for every argument, or for none", start)
    results: list[_Parameter] = []
    if reader.accept("->"):
        if reader.at("("):
            results = reader.enclosed("(", lambda: _parameter(reader, may_be_named=False))
        else:
            results = [(None, reader.type(), DictionaryAttr(()))]
    for name, parameters in (("arg_attrs", inputs), ("res_attrs", results)):
        if any(attributes.entries for _, _, attributes in parameters):
            op.attributes[name] = ArrayAttr(tuple(attributes for _, _, attributes in parameters))
    types = tuple(p[1] for p in inputs), tuple(p[1] for p in results)
    if op.name == "llvm.func":
        return arguments, LlvmFunctionType(*types, variadic=None in listed)
    return arguments, FunctionType(*types)


def read_body(reader: Reader, op: Draft, arguments: Sequence[Argument]) -> None:
    if reader.accept_word("attributes"):
        reader.attributes(op)
    has_body = reader.at("{") and not reader.at("{-#")
    op.regions = [reader.region(arguments) if has_body else Region(())]
    if has_body and not op.regions[0].blocks:
        raise op.invalid("has an empty body")


def _parameter(reader: Reader, *, may_be_named: bool) -> _Parameter:
    name = None
    if may_be_named and reader.at("%"):
        name = reader.definition()
        reader.expect(":")
    type = reader.type()
    attributes = DictionaryAttr(tuple(reader.dictionary().items()))
    reader.skip_location()
    return name, type, attributes


@DIALECT.writes("func")
def write_func(printer: Printer, op: Operation) -> str:
    require_shape(op, operands=0, results=0, regions=1)
    signature = op.attribute("function_type", TypeAttr).type
    visibility = op.string("sym_visibility") if "sym_visibility" in op.attributes else None
    if type(signature) is not FunctionType or visibility not in (None, *_VISIBILITIES):
        raise NoCustomForm
    inputs, body = list(map(print_type, signature.inputs)), ""
    if op.regions[0].blocks:
        if tuple(v.type for v in op.body.arguments) != signature.inputs or not op.body.operations:
            raise NoCustomForm
        inputs = list(map(printer.argument, op.body.arguments))
        body = f" {printer.region(op.regions[0], declared=True)}"
    text = f" {visibility}" if visibility else ""
    text += f" {print_symbol(op.string('sym_name'))}{_parameters(op, 'arg_attrs', inputs)}"
    if "res_attrs" in op.attributes:
        text += f" -> {_parameters(op, 'res_attrs', list(map(print_type, signature.results)))}"
    elif signature.results:
        text += f" -> {print_result_types(signature.results)}"
    spelled = ("sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs")
    return text + printer.attributes(op, spelled, "attributes ") + body


def _parameters(op: Operation, name: str, texts: Sequence[str]) -> str:
    if name in op.attributes:
        dictionaries = op.array(name, DictionaryAttr)
        if len(dictionaries) != len(texts) or not any(d.entries for d in dictionaries):
            raise NoCustomForm
        texts = [
            f"{text} {print_attribute(dictionary)}" if dictionary.entries else text
            for text, dictionary in zip(texts, dictionaries, strict=True)
        ]
    return f"({', '.join(texts)})"
