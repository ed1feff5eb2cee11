"""Adding a version of a program to a harness, with checks around its ops."""

from attrs import evolve

from mlir_prove.ir.attributes import StringAttr, SymbolRef, TypeAttr
from mlir_prove.ir.syntax import print_attribute
from tests.judge import checks
from tests.judge.code import listed, types_of
from tests.judge.externals import add_external
from tests.judge.inputs import parameters
from tests.judge.trees import function_of, with_attribute

_ALLOCA_SCOPES = ("func.func", "scf.for", "affine.for", "scf.parallel", "affine.parallel")
# Their regions may hold nothing more.
_CLOSED = ("vector.mask", "scf.forall.in_parallel")


def _signature(function):
    return function.attribute("function_type", TypeAttr).type


def add_version(harness, module):
    """Versions share their external functions, and their mutable globals are inputs."""
    given, renamed = parameters(module), {}
    symbols = {op.string("sym_name"): op for op in module.body.operations}
    for name, op in symbols.items():
        if op.name == "func.func" and not op.regions[0].blocks:
            add_external(harness, name, _signature(op), tuple(given.values()))
        elif f"@{name}" not in given:
            renamed[name] = f"version{len(harness.cases)}_{name}"
    for name, new in renamed.items():
        with harness.writing(new):
            op = with_attribute(symbols[name], "sym_name", StringAttr(new))
            _Writer(harness, given, renamed).op(op, is_checked=True)
    harness.add_case(renamed["f"], _signature(function_of(module)), tuple(given.values()))


class _Writer:
    """Writes the generic form, with each op's name for its location."""

    def __init__(self, code, parameters, renamed):
        self.code, self.parameters, self.renamed, self.values = code, parameters, renamed, {}

    def _attribute(self, value):
        if isinstance(value, SymbolRef):
            return f"@{self.renamed.get(value.path[0], value.path[0])}"
        return print_attribute(value)

    def op(self, op, is_checked):
        code, operands = self.code, [self.values[value] for value in op.operands]
        name = op.name == "memref.get_global" and self._attribute(op.attributes["name"])
        if name in self.parameters:
            place = list(self.parameters).index(name)
            self.values[op.results[0]] = code.parameter(place, self.parameters[name])
            return
        if is_checked:
            checks.before(code, op, operands)
        results = [code.new(value.type) for value in op.results]
        spelt = listed(f"{key} = {self._attribute(value)}" for key, value in op.attributes.items())
        successors = f"[{listed(f'^bb{n}' for n in op.successors)}]" if op.successors else ""
        # This op does not take its own attributes from the other dictionary.
        properties, rest = (f"<{{{spelt}}}>", "") if ".linearize" in op.name else ("", spelt)
        assigned = f"{listed(results)} = " if results else ""
        code.do(f'{assigned}"{op.name}"({listed(operands)}){successors} {properties}')
        for number, region in enumerate(op.regions):
            code.do(", {" if number else "({")
            for label, block in enumerate(region.blocks):
                arguments = [code.new(value.type) for value in block.arguments]
                self.values.update(zip(block.arguments, arguments, strict=True))
                code.do(f"^bb{label}({listed(argument.typed for argument in arguments)}):")
                if not number:
                    checks.on_each_trip(code, op, operands, arguments)
                self._steps(op, block.operations)
            code.do("}" + ")" * (number + 1 == len(op.regions)))
        code.do(f'{{{rest}}} : ({types_of(operands)}) -> ({types_of(results)}) loc("{op.name}")')
        if is_checked and len(results) == 1:
            results = [checks.after(code, op, operands, *results)]
        self.values.update(zip(op.results, results, strict=True))

    def _steps(self, parent, ops):
        """An `alloca` is freed with its scope, so that a later use crashes."""
        is_scope = parent.name in _ALLOCA_SCOPES and len(parent.regions[0].blocks) == 1
        stack = [op for op in ops if op.name == "memref.alloca" and is_scope]
        for op in ops:
            for freed in stack if op is ops[-1] else ():
                self.code.do(f"memref.dealloc {self.values[freed.results[0]].typed}")
            written = evolve(op, name="memref.alloc") if op in stack else op
            self.op(written, is_checked=parent.name not in _CLOSED)
