"""Calling a function of the LLVM dialect from a harness.

An interface is a module whose `@f` has the types that the harness passes. It is the program that
was lowered, or else one with a buffer for each pointer.
"""

from mlir_prove.ir.attributes import StridedLayout, TypeAttr
from mlir_prove.ir.syntax import parse, print_type
from mlir_prove.ir.types import INDEX, ArrayType, MemRefType, PointerType, StructType, TensorType
from tests.judge.code import POINTER, listed, types_of
from tests.judge.runner import LINKED
from tests.judge.trees import Edit, edited, function_of


def is_lowered(module):
    return function_of(module).name == "llvm.func"


def signature(function):
    return function.attribute("function_type", TypeAttr).type


def _leaves(type, position=()):
    if isinstance(type, StructType | ArrayType):
        members = type.fields if isinstance(type, StructType) else [type.element] * type.length
        return [leaf for at, own in enumerate(members) for leaf in _leaves(own, (*position, at))]
    return [(position, type)]


def _returned(module):
    return [leaf for type in signature(function_of(module)).results for leaf in _leaves(type)]


def returns_pointers(module):
    return is_lowered(module) and any(type == POINTER for _, type in _returned(module))


def with_buffers(origin, lowered, counterexample):
    """The interface that a counterexample between two lowered functions has, if it has one."""
    types = {entry["name"]: entry["type"] for entry in counterexample["inputs"]}
    names = [argument.name for argument in function_of(lowered).body.arguments]
    if not types.keys() >= set(names):
        return None
    inputs = listed(f"{name}: {types[name]}" for name in names)
    results = listed(print_type(INDEX if t == POINTER else t) for _, t in _returned(lowered))
    text = f"func.func @f({inputs}) -> ({results}) attributes {{pointers}} {{ llvm.unreachable }}"
    return edited(origin, Edit({function_of(origin): parse(text).body.operations}))


def _buffer(type):
    if not isinstance(type, TensorType):
        return type
    return MemRefType(type.shape, type.element, StridedLayout((None,) * len(type.shape), None))


def _call_with_descriptors(code, name, arguments, results):
    """MLIR lowers a declaration of it, and so picks the calling convention."""
    passed = [
        code.let(f"bufferization.to_buffer {x} read_only : {x.spelt} to $", _buffer(x.type))
        if isinstance(x.type, TensorType)
        else x
        for x in arguments
    ]
    given = code.call(LINKED + name, passed, map(_buffer, results))
    code.symbols[LINKED + name] = (
        f"func.func private @{LINKED}{name}({types_of(passed)}) -> ({types_of(given)})"
    )
    return [
        x
        if x.type == type
        else code.let(f"bufferization.to_tensor {x} restrict : {x.spelt} to $", type)
        for x, type in zip(given, results, strict=True)
    ]


def pointer_to(code, memref):
    return code.call("pointer", [code.address(memref)], [POINTER])[0]


def _call_with_pointers(code, name, arguments, type):
    """Of a pointer that is returned it shows only the place among the inputs."""
    passed = [pointer_to(code, x) if isinstance(x.type, MemRefType) else x for x in arguments]
    call = f"llvm.call @{name}({listed(passed)}) : ({types_of(passed)}) ->"
    if not type.results:
        return code.do(f"{call} ()")
    whole, shown = code.let(f"{call} $", *type.results), []
    for at, leaf in _leaves(whole.type):
        value = (
            code.let(f"llvm.extractvalue {whole}{list(at)} : {whole.spelt}", leaf) if at else whole
        )
        is_pointer = isinstance(leaf, PointerType)
        shown += code.call("from_arena", [code.number(value)], [INDEX]) if is_pointer else [value]
    return shown


def add_entry(code, name, module, interface):
    """A function of the interface's type, which calls the module's under its new `name`."""
    outer = function_of(interface)

    def body(*arguments):
        if "pointers" in outer.attributes:
            return _call_with_pointers(code, name, arguments, signature(function_of(module)))
        return _call_with_descriptors(code, name, arguments, signature(outer).results)

    return code.define(f"{name}_entry", signature(outer).inputs, body)
