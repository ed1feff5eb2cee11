"""Adding a version of a program to a harness, with checks around its ops."""

from attrs import evolve

from mlir_prove.ir.attributes import StringAttr, SymbolRef
from mlir_prove.ir.syntax import print_attribute
from tests.judge import checks, lanes, llvm_checks
from tests.judge.code import listed, types_of
from tests.judge.externals import add_external
from tests.judge.inputs import parameters
from tests.judge.linking import add_entry, is_lowered, pointer_to, signature
from tests.judge.runner import LINKED
from tests.judge.trees import function_of, names_in, with_attribute

_ALLOCA_SCOPES = ("func.func", "scf.for", "affine.for", "scf.parallel", "affine.parallel")
# Their regions may hold nothing more.
_CLOSED = ("vector.mask", "scf.forall.in_parallel", "llvm.mlir.global")
_OPEN_LOOPS = {"scf.while", "cf.cond_br", "llvm.cond_br"}
_GLOBALS = {"memref.get_global": "name", "llvm.mlir.addressof": "global_name"}


def _symbols(module):
    return {op.string("sym_name"): op for op in module.body.operations}


def _is_declaration(op):
    return op.name.endswith(".func") and not op.regions[0].blocks


def add_version(harness, module, interface):
    """Versions share their external functions, and their mutable globals are inputs."""
    given, symbols, renamed = parameters(interface), _symbols(module), {}
    externals = {name: op for name, op in _symbols(interface).items() if _is_declaration(op)}
    for name, op in externals.items():
        add_external(harness, name, signature(op), tuple(given.values()))
    for name, op in symbols.items():
        if not _is_declaration(op) and f"@{name}" not in given:
            renamed[name] = f"version{len(harness.cases)}_{name}"
        elif op.name == "llvm.func":
            renamed[name] = LINKED * (name in externals) + name
    for name, new in renamed.items():
        with harness.writing(new):
            op = with_attribute(symbols[name], "sym_name", StringAttr(new))
            _Writer(harness, given, symbols, renamed).op(op, is_checked=True)
    name = (
        add_entry(harness, renamed["f"], module, interface) if is_lowered(module) else renamed["f"]
    )
    harness.add_case(name, signature(function_of(interface)), tuple(given.values()))


class _Writer:
    """Writes the generic form, with each op's name for its location."""

    def __init__(self, code, parameters, symbols, renamed):
        self.code, self.parameters, self.symbols, self.renamed = code, parameters, symbols, renamed
        self.values = {}
        self.may_not_end = not _OPEN_LOOPS.isdisjoint(names_in(*symbols.values()))

    def _attribute(self, value):
        if isinstance(value, SymbolRef):
            return f"@{self.renamed.get(value.path[0], value.path[0])}"
        return print_attribute(value)

    def op(self, op, is_checked):
        code, operands = self.code, [self.values[value] for value in op.operands]
        is_llvm = op.name.startswith("llvm.")
        symbol = op.attributes[_GLOBALS[op.name]].path[0] if op.name in _GLOBALS else None
        if (name := f"@{symbol}") in self.parameters:
            buffer = code.parameter(list(self.parameters).index(name), self.parameters[name])
            self.values[op.results[0]] = pointer_to(code, buffer) if is_llvm else buffer
            return
        own_checks = llvm_checks if is_llvm else checks
        if is_checked:
            lanes.before(own_checks, code, op, operands)
            operands = checks.for_lowering(code, op, operands)
        results = [code.new(value.type) for value in op.results]
        spelt = listed(f"{key} = {self._attribute(value)}" for key, value in op.attributes.items())
        successors = f"[{listed(f'^bb{n}' for n in op.successors)}]" if op.successors else ""
        # These ops do not take their own attributes from the other dictionary.
        has_properties = spelt and (is_llvm or ".linearize" in op.name)
        properties, rest = (f"<{{{spelt}}}>", "") if has_properties else ("", spelt)
        assigned = f"{listed(results)} = " if results else ""
        code.do(f'{assigned}"{op.name}"({listed(operands)}){successors} {properties}')
        for number, region in enumerate(op.regions):
            code.do(", {" if number else "({")
            for label, block in enumerate(region.blocks):
                arguments = [code.new(value.type) for value in block.arguments]
                self.values.update(zip(block.arguments, arguments, strict=True))
                code.do(f"^bb{label}({listed(argument.typed for argument in arguments)}):")
                if label or op.name in checks.LOOPS:
                    checks.remember(code, arguments)
                if not number:
                    checks.on_each_trip(code, op, operands, arguments)
                self._steps(op, block.operations)
            code.do("}" + ")" * (number + 1 == len(op.regions)))
        code.do(f'{{{rest}}} : ({types_of(operands)}) -> ({types_of(results)}) loc("{op.name}")')
        if is_checked and len(results) == 1:
            results = [lanes.after(own_checks, code, op, operands, *results)]
        if is_checked and self.may_not_end and op.name.endswith(("load", "call")):
            checks.remember(code, results)
        if symbol and is_llvm:
            llvm_checks.add_room(
                code, *results, self.symbols[symbol].attributes["global_type"].type
            )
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
