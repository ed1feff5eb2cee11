"""Short ways to write a function around one op, and MLIR's opinion of such functions."""

import re
import subprocess

from tests.environment import tool

# A sample may use any of these without declaring it.
ARGUMENTS = {
    "c": "i1",
    "n": "i32",
    "w": "i64",
    "i": "index",
    "x": "f32",
    "d": "f64",
    "t4": "tensor<4xf32>",
    "t5": "tensor<5xf32>",
    "tn": "tensor<?xf32>",
    "t23": "tensor<2x3xf32>",
    "t44": "tensor<4x4xf32>",
    "m4": "memref<4xf32>",
    "m44": "memref<4x4xf32>",
    "base": "memref<f32>",
    "bytes": "memref<64xi8>",
    "k4": "vector<4xi1>",
    "v4": "vector<4xf32>",
    "v44": "vector<4x4xf32>",
}


def function(body, **more):
    declared = ARGUMENTS | more
    used = [name for name in declared if re.search(rf"%{name}\b", body)]
    arguments = ", ".join(f"%{name}: {declared[name]}" for name in used)
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"


def generic(name, operands="", results=(), attributes="", regions=()):
    """An operand is the name of one of `ARGUMENTS`, or a type. `;` separates them."""
    entries = [entry.strip() for entry in operands.split(";") if entry]
    names = [entry if entry in ARGUMENTS else f"a{number}" for number, entry in enumerate(entries)]
    types = [ARGUMENTS.get(entry, entry) for entry in entries]
    results = [results] if isinstance(results, str) else results
    defined = f"%r:{len(results)} = " if results else ""
    bodies = f"({', '.join(f'{{{region}}}' for region in regions)})" if regions else ""
    return function(
        f'{defined}"{name}"({", ".join(f"%{name}" for name in names)}) {bodies} {{{attributes}}}'
        f" : ({', '.join(types)}) -> ({', '.join(results)})",
        **dict(zip(names, types, strict=True)),
    )


def segments(*sizes):
    return f"operandSegmentSizes = array<i32: {', '.join(map(str, sizes))}>"


def window(leading, offsets, sizes, strides):
    return (
        f"{segments(*[1] * leading, 0, 0, 0)}, static_offsets = array<i64: {offsets}>, "
        f"static_sizes = array<i64: {sizes}>, static_strides = array<i64: {strides}>"
    )


def accepted_by_mlir(texts, release=22):
    command = [tool(f"mlir-opt-{release}"), "--split-input-file", "--allow-unregistered-dialect"]
    done = subprocess.run(command, input="\n// -----\n".join(texts), capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return [bool(output.strip()) for output in done.stdout.split("// -----")]
