"""Short ways to write the functions in these tests' tables."""

import ast
import re

from mlir_prove.ir.schema import schema_of
from mlir_prove.semantics.interpreter.registry import all_meanings

_CONSTANT = re.compile(r"(?<![\w%.])(-?\d[\w.]*?)_(index|[if]\d\w*)\b")
_TYPE = re.compile(r"index|bf16|[if]\d\w*")
_ALIASES = {
    "!T1": "tensor<?xi32>",
    "!T2": "tensor<?x?xi32>",
    "!M1": "memref<?xi32>",
    "!M2": "memref<?x?xi32>",
    "!S1": "memref<?xi32, strided<[?], offset: ?>>",
    "!S2": "memref<?x?xi32, strided<[?, ?], offset: ?>>",
    "!V1": "vector<4xi32>",
    "!V2": "vector<2x2xi32>",
    "!P0": "!llvm.ptr",
    "!VB": "vector<4xi1>",
}
_LLVM_FLAGS = {
    "nsw": "overflowFlags = 1 : i32",
    "nuw": "overflowFlags = 2 : i32",
    "exact": "isExact",
    "disjoint": "isDisjoint",
    "nneg": "nonNeg",
}


def function(signature, body, symbols=""):
    """`@f`, which returns `%r`, or the argument that is its whole body.

    `;` ends a line, `3_i8` is a constant, and `!T1` and the like are the types above.
    """
    result = signature.partition("->")[2].strip()
    returned, body = (body, "") if re.fullmatch(r"%\w+", body) else ("%r", body)
    constants = {
        f"%k{number}_{type}": f"arith.constant {number} : {type}"
        for number, type in _CONSTANT.findall(body)
    }
    lines = [f"{name} = {text}" for name, text in constants.items()]
    lines += [
        _CONSTANT.sub(r"%k\1_\2", body),
        f"return {returned} : {result}" if result else "return",
    ]
    text = "\n".join([symbols, f"func.func @f{signature} {{", *lines, "}"]).replace(";", "\n")
    return re.sub(r"![A-Z]\w", lambda alias: _ALIASES[alias[0]], text)


def formula(type, expression, arguments="xyz"):
    """`@f` of `x`, `y` and `z`, from an expression such as `addi(x, trunci(y, i8), nsw)`.

    A number has the type of the op's other operands. A word is a predicate, a flag or the result's
    type, and `[n]` picks one of two results.
    """
    lines = []

    def emit(node, which=0):
        if isinstance(node, ast.Subscript):
            return emit(node.value, node.slice.value)
        if isinstance(node, ast.Name):
            return f"%{node.id}", type
        name = _full_name(ast.unparse(node.func).rstrip("_"))
        words = [a.id for a in node.args if isinstance(a, ast.Name) and a.id not in "xyz"]
        args = [a for a in node.args if not (isinstance(a, ast.Name) and a.id in words)]
        values = {a: emit(a) for a in args if not isinstance(a, ast.Constant | ast.UnaryOp)}
        own = next((values[a][1] for a in args[name == "arith.select" :] if a in values), type)
        operands = [values[a][0] if a in values else _number(a, own) for a in args]
        if name.startswith("llvm."):
            name, text, types = f'"{name}"', *_generic_form(name, operands, words, own)
        else:
            text, types = _custom_form(name, operands, words, own)
        results = [f"%t{len(lines)}_{number}" for number in range(len(types))]
        lines.append(f"{', '.join(results)} = {name} {text}")
        return results[which], types[which]

    value, result = emit(ast.parse(expression, mode="eval").body)
    body = re.sub(rf"{value}\b", "%r", "\n".join(lines)) if lines else value
    return function(f"({', '.join(f'%{name}: {type}' for name in arguments)}) -> {result}", body)


def _number(node, type):
    return f"{ast.literal_eval(node)}_{type}"


def _full_name(word):
    names = word, f"arith.{word}", f"math.{word}", f"llvm.{word}"
    return next(name for name in names if name in all_meanings())


def _generic_form(name, operands, words, type):
    """That of an LLVM op. The word `poison` sets the flag of an intrinsic that has one."""
    declared = schema_of(name).attributes
    result = next(filter(_TYPE.fullmatch, words), "i1" if "predicate" in declared else type)
    given = [f"{key} = {str('poison' in words).lower()}" for key in declared if "poison" in key]
    for word in words:
        if word in _LLVM_FLAGS:
            given.append(_LLVM_FLAGS[word])
        elif "predicate" in declared:
            given.append(f"predicate = {declared['predicate'].enum.cases[word]}")
        elif word not in (result, "poison"):
            given.append(f"fastmathFlags = #llvm.fastmath<{word}>")
    types = ", ".join([type] * len(operands))
    return f"({', '.join(operands)}) <{{{', '.join(given)}}}> : ({types}) -> {result}", [result]


def _custom_form(name, operands, words, type):
    listed, word = ", ".join(operands), "".join(words[:1])
    if _TYPE.fullmatch(word):
        flags = "".join(f"overflow<{flag}>" for flag in words[1:])
        return f"{listed} {flags} : {type} to {word}", [word]
    if name == "index.cmp":
        return f"{word}({listed})", ["i1"]
    if name.startswith("index."):
        return listed, ["index"]
    if name.startswith("arith.cmp"):
        return f"{word}, {listed} : {type}", ["i1"]
    if name == "arith.addui_extended":
        return f"{listed} : {type}, i1", [type, "i1"]
    if name == "math.clampf":
        listed = f"{operands[0]} to [{', '.join(operands[1:])}]"
    group = "overflow" if word in ("nsw", "nuw") else "fastmath"
    flag = word if word in ("", "exact") else f"{group}<{', '.join(words)}>"
    results = [type] * (2 if name.endswith(("_extended", "sincos")) else 1)
    return f"{listed} {flag} : {type}", ["i1"] if name.startswith("math.is") else results
