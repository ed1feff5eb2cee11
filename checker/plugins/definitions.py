"""Reading a plugin that is written in MLIR."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from attrs import evolve, frozen

from mlir_prove.checker.data_layout import foreign_layouts
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    StringAttr,
    SymbolRef,
)
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.operation import UNREAD, Block, Operation, Region
from mlir_prove.ir.syntax import UNREAD_CAUSE, parse, read_source
from mlir_prove.ir.verifier import verify
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.registry import Meaning
from mlir_prove.semantics.state.program import has_body, signature_of, symbol_name, symbols_of

_PREFIX = "mlir_prove."
OP, WHEN, IGNORES, ATTRIBUTE = (_PREFIX + word for word in ("op", "when", "ignores", "attribute"))


@frozen(eq=False)
class Overload:
    """One function for an op. `written` is that function as the plugin has it.

    `receives` has, for each argument, the attribute that it gets or else `None`. The op must have
    the attributes `when`. `symbols` are those of the plugin, ready to join another module.
    """

    written: Operation
    function: Operation
    symbols: dict[str, Operation]
    receives: tuple[str | None, ...]
    when: Mapping[str, Attribute]
    ignores: frozenset[str]


@frozen(eq=False)
class Overloads:
    """The meaning of one op. It is linked in before a run, and so is never called."""

    functions: tuple[Overload, ...]

    def __call__(self, run: object, op: Operation, *operands: object) -> NoReturn:
        raise Unsupported(f"op '{op.name}', whose meaning is in MLIR, outside a function")


def meanings_in(file: Path) -> dict[str, Meaning]:
    """Raises `InputError`."""
    text = read_source(file)
    module = parse(text, str(file))
    verify(module)
    _require_plain(module)
    written = symbols_of(module)
    # What a plugin defines for itself must not meet a namesake in the module under check.
    mark = hashlib.sha256(text.encode()).hexdigest()[:8]
    names = {name: f"{name}.{mark}" if _is_own(op) else name for name, op in written.items()}
    symbols = {names[name]: _prepared(op, names) for name, op in written.items()}
    found: dict[str, list[Overload]] = {}
    for name, op in written.items():
        if (overload := _overload(op, symbols[names[name]], symbols)) is not None:
            earlier = found.setdefault(op.string(OP), [])
            for twin in [other for other in earlier if _head(other) == _head(overload)]:
                message = f"@{symbol_name(twin.written)} already gives '{op.string(OP)}' a meaning"
                raise InputError(f"{message} for these types", op.position)
            earlier.append(overload)
    if not found:
        raise InputError(f'no function here has an attribute {OP} = "dialect.op"', module.position)
    overloads = {name: Overloads(tuple(functions)) for name, functions in found.items()}
    return {name: Meaning(each, each, is_mlir=True) for name, each in overloads.items()}


def _require_plain(module: Operation) -> None:
    for op in module.walk():
        if UNREAD_CAUSE in op.attributes:
            raise InputError(f"{op.string(UNREAD_CAUSE)} is not supported", op.position)
        if UNREAD in op.attributes:
            raise InputError(f"the custom syntax of op '{op.name}' is not supported", op.position)
    for barrier, _ in foreign_layouts([module]):
        raise InputError(f"{barrier.subject} is not supported", module.position)
    for op in module.body.operations:
        if op.name not in ("func.func", "memref.global"):
            raise InputError(f"a plugin holds functions and globals, not '{op.name}'", op.position)


def _is_own(symbol: Operation) -> bool:
    """An external function and a mutable global are shared with the code under check."""
    is_constant = "constant" in symbol.attributes and "initial_value" in symbol.attributes
    return has_body(symbol) if symbol.name == "func.func" else is_constant


def _head(overload: Overload) -> object:
    return signature_of(overload.function), overload.receives, overload.when, overload.ignores


def _overload(op: Operation, function: Operation, symbols: dict[str, Operation]) -> Overload | None:
    def fail(message: str) -> NoReturn:
        raise InputError(message, op.position)

    arguments = op.array("arg_attrs", DictionaryAttr) if "arg_attrs" in op.attributes else ()
    marks = [dict(argument.entries) for argument in arguments]
    own = [name for name in op.attributes if name.startswith(_PREFIX)]
    of_arguments = [name for mark in marks for name in mark if name.startswith(_PREFIX)]
    for name in sorted({*own} - {OP, WHEN, IGNORES}):
        fail(f"a function has no attribute '{name}'; it may have {OP}, {WHEN} and {IGNORES}")
    for name in sorted({*of_arguments} - {ATTRIBUTE}):
        fail(f"an argument has no attribute '{name}'; it may have {ATTRIBUTE}")
    if not own and not of_arguments:
        return None
    named = op.attributes.get(OP)
    if op.name != "func.func" or not isinstance(named, StringAttr) or "." not in named.value:
        fail(f'expected a function with the name of an op, as in {OP} = "dialect.op"')
    if registry.is_built_in(named.value):
        fail(f"op '{named.value}' is built in, and cannot be given another meaning")
    receives: list[str | None] = [None] * len(signature_of(op).inputs)
    for position, mark in enumerate(marks):
        if isinstance(given := mark.get(ATTRIBUTE), StringAttr):
            receives[position] = given.value
        elif given is not None:
            fail(f'{ATTRIBUTE} takes the name of an attribute, as in "by"')
    when = op.attributes.get(WHEN, DictionaryAttr(()))
    if not isinstance(when, DictionaryAttr):
        fail(f'{WHEN} takes a dictionary, as in {{mode = "max"}}')
    listed = op.attributes.get(IGNORES, ArrayAttr(()))
    words = listed.elements if isinstance(listed, ArrayAttr) else (None,)
    ignores = [word.value for word in words if isinstance(word, StringAttr)]
    if len(ignores) != len(words):
        fail(f'{IGNORES} takes a list of names, as in ["name"]')
    return Overload(op, function, symbols, tuple(receives), dict(when.entries), frozenset(ignores))


def _prepared(op: Operation, names: Mapping[str, str]) -> Operation:
    """With symbols renamed, and without the marks, which a module's declarations do not have."""
    attributes = {
        name: SymbolRef((names.get(value.path[0], value.path[0]), *value.path[1:]))
        if isinstance(value, SymbolRef) and op.name in ("func.call", "memref.get_global")
        else value
        for name, value in op.attributes.items()
    }
    if op.name in ("func.func", "memref.global"):
        attributes = {name: value for name, value in attributes.items() if not _is_mark(name)}
        attributes["sym_name"] = StringAttr(names[op.string("sym_name")])
        if attributes.pop("arg_attrs", None):
            marks = [argument.entries for argument in op.array("arg_attrs", DictionaryAttr)]
            kept = [tuple([e for e in entries if not _is_mark(e[0])]) for entries in marks]
            if any(kept):
                attributes["arg_attrs"] = ArrayAttr(tuple(map(DictionaryAttr, kept)))

    def block(old: Block) -> Block:
        return Block(old.arguments, tuple([_prepared(inner, names) for inner in old.operations]))

    regions = tuple([Region(tuple(map(block, region.blocks))) for region in op.regions])
    properties = tuple([name for name in op.properties if name in attributes])
    return evolve(op, attributes=attributes, regions=regions, properties=properties)


def _is_mark(name: str) -> bool:
    return name in (OP, WHEN, IGNORES, ATTRIBUTE)
