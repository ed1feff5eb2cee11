"""Reading and printing an op by the assembly format of its schema."""

from collections.abc import Mapping
from functools import cache

from mlir_prove.ir.operation import SEGMENTS, Operation
from mlir_prove.ir.schema import OpSchema, schema_of
from mlir_prove.ir.schema.inference import inference_steps
from mlir_prove.ir.schema.ops import dealt, sizes
from mlir_prove.ir.syntax.attribute_printer import print_type
from mlir_prove.ir.syntax.clauses import NoCustomForm
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.format_compiler import Compiler, NotDeclarative
from mlir_prove.ir.syntax.pieces import OPERANDS, RESULTS, Reading, Writing
from mlir_prove.ir.syntax.printer import Printer
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.types import Type

Types = dict[str, list[Type]]


class Format:
    """Raises `NotDeclarative` unless the format and the schema say all about the op."""

    def __init__(self, schema: OpSchema) -> None:
        self._schema = schema
        self._pieces = Compiler(schema).series()
        self._spelled = {*self._pieces.attributes, *[SEGMENTS] * schema.has_segments}
        written = set(self._pieces.typed)
        for whole, groups in ((OPERANDS, schema.operands), (RESULTS, schema.results)):
            written.update(group.name for group in groups if whole in written)
        if (steps := inference_steps(schema, written)) is None:
            raise NotDeclarative("a type that it neither writes nor implies")
        self._steps = steps
        self._fixed = [
            (group.name, group.constraint.only)
            for group in (*schema.operands, *schema.results)
            if group.constraint.only and group.name not in written
        ]

    def read(self, reader: Reader, op: Draft) -> None:
        schema, state = self._schema, Reading(reader, op)
        self._pieces.read(state)
        if OPERANDS in state.uses:
            listed = state.uses[OPERANDS]
            counts = sizes(len(listed), schema.operands)
            if sum(counts) != len(listed) or schema.has_segments:
                raise op.invalid(f"cannot take these {len(listed)} operands in one list")
            state.uses |= {n: list(u) for n, u in dealt(listed, schema.operands, counts).items()}
        uses = {group.name: state.uses.get(group.name, []) for group in schema.operands}
        if OPERANDS in state.types:
            reader.require_types(
                [u for group in uses.values() for u in group], state.types[OPERANDS]
            )
        types = self._inferred(op, state.types, {name: len(group) for name, group in uses.items()})
        groups = [reader.values(group, types.get(name, ())) for name, group in uses.items()]
        if schema.has_segments:
            op.set_segments(*groups)
        else:
            op.operands = [value for group in groups for value in group]
        op.results = self._results(types)
        op.regions = [r for part in schema.regions for r in state.regions.get(part.name, ())]
        op.successors = [s for p in schema.successors for s in state.successors.get(p.name, ())]

    def write(self, printer: Printer, op: Operation) -> str:
        state = Writing(printer, op, self._schema, self._spelled)
        text = self._pieces.text(state)
        counts = {group.name: len(state.values[group.name]) for group in self._schema.operands}
        types = self._inferred(Draft(op.name, op.position), state.types, counts)
        read_back = [type for name in counts for type in types.get(name, ())], self._results(types)
        if read_back != ([v.type for v in op.operands], [v.type for v in op.results]):
            raise NoCustomForm
        return text

    def _inferred(self, op: Draft, written: Types, counts: Mapping[str, int]) -> Types:
        """`counts` has the size of each group of operands."""
        types = written | {name: [only] * counts.get(name, 1) for name, only in self._fixed}
        if OPERANDS in types:
            groups = dealt(types[OPERANDS], self._schema.operands, list(counts.values()))
            types |= {name: list(group) for name, group in groups.items()}
        if RESULTS in types:
            results = self._schema.results
            groups = dealt(types[RESULTS], results, sizes(len(types[RESULTS]), results))
            types |= {name: list(group) for name, group in groups.items()}
        for step in self._steps:
            sources = types.get(step.source, [])
            for type in sources:
                if not step.needs.admits(type):
                    raise op.invalid(f"needs {step.needs.description}, not {print_type(type)}")
            types[step.target] = step.types(sources, counts.get(step.target, 1))
        return types

    def _results(self, types: Types) -> list[Type]:
        if RESULTS in types:
            return types[RESULTS]
        return [type for group in self._schema.results for type in types.get(group.name, ())]


@cache
def format_of(name: str) -> Format | None:
    """`None` for an op whose custom form is written by hand, or cannot be read."""
    if not (schema := schema_of(name)) or not schema.format:
        return None
    try:
        return Format(schema)
    except NotDeclarative:
        return None
