"""Changing a function's ops, for shrinking and for mutation."""

import re
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from mlir_prove.ir.attributes import SymbolRef, TypeAttr
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.operation import Block, Operation, Region, Value, types_of
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.types import FunctionType
from mlir_prove.ir.verifier import verify


def steps_of(parent: Operation) -> Iterator[Operation]:
    """Every op inside it but the terminators, outer ones first."""
    inner = [op for r in parent.regions for block in r.blocks for op in block.operations[:-1]]
    # The payload of a named linalg op is implied by its name.
    if parent.name.startswith("linalg.") and parent.name[7:] not in ("generic", "map", "reduce"):
        return
    yield from inner
    for op in inner:
        yield from steps_of(op)


def functions_in(module: Operation) -> list[Operation]:
    return [op for op in module.children if op.name == "func.func" and op.children]


def mentioned_in(root: Operation) -> set[str]:
    """The symbols that its ops refer to."""
    attributes = [found for op in root.walk() for found in op.attributes.values()]
    return {found.path[0] for found in attributes if isinstance(found, SymbolRef)}


def name_of(symbol: Operation) -> str | None:
    return symbol.string("sym_name") if "sym_name" in symbol.attributes else None


def has_free_signature(function: Operation, module: Operation) -> bool:
    """Whether its arguments and results can change with nothing else."""
    is_plain = function.attributes.keys().isdisjoint(["arg_attrs", "res_attrs"])
    is_called = name_of(function) in mentioned_in(module)
    return is_plain and not is_called and len(function.regions[0].blocks) == 1


def replaced(
    root: Operation, old: Operation | None, put: Sequence[Operation], values: Mapping[Value, Value]
) -> Operation:
    """`root`, with the ops `put` in the place of `old`, and with other `values` for operands."""

    def block(original: Block) -> Block:
        ops = [new for op in original.operations for new in (put if op is old else [op])]
        return evolve(original, operations=tuple(replaced(op, old, put, values) for op in ops))

    return evolve(
        root,
        operands=tuple(values.get(value, value) for value in root.operands),
        regions=tuple(Region(tuple(map(block, region.blocks))) for region in root.regions),
    )


def as_arguments(function: Operation, op: Operation) -> Operation:
    """The function takes the results of `op` in place of computing them."""
    arguments = [Value("%in", result.type) for result in op.results]
    without = replaced(function, op, (), dict(zip(op.results, arguments, strict=True)))
    return with_body(without, [*function.body.arguments, *arguments], without.body.operations)


def returning(
    function: Operation, steps: Sequence[Operation], values: Sequence[Value]
) -> Operation:
    last = Operation("func.return", tuple(values))
    return with_body(function, function.body.arguments, [*steps, last])


def with_body(
    function: Operation, arguments: Sequence[Value], operations: Sequence[Operation]
) -> Operation:
    type_ = TypeAttr(FunctionType(types_of(arguments), types_of(operations[-1].operands)))
    return evolve(
        function,
        attributes={**function.attributes, "function_type": type_},
        regions=(Region((Block(tuple(arguments), tuple(operations)),)),),
    )


def printed(symbols: Sequence[Operation]) -> str:
    return "".join(f"{print_op(symbol)}\n" for symbol in symbols)


def printed_with(module: Operation, old: Operation, new: Operation) -> str | None:
    """The module's symbols with `new` for `old`, or `None` if that is not valid."""
    symbols = tuple(new if op is old else op for op in module.children)
    try:
        verify(evolve(module, regions=(Region((Block((), symbols),)),)))
        return printed(symbols)
    except InputError:
        return None


def has_generic_form(text: str) -> bool:
    """Our printer has no custom form for some ops, which the tool then prints better."""
    return re.search(r'"\w+\.[\w.]+"\(', text) is not None


def valid_module(text: str) -> Operation | None:
    try:
        verify(module := parse(text))
    except InputError:
        return None
    return module
