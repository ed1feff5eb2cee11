"""The generated inputs of the benchmark."""

import re

CHAIN_OPS = ("arith.addf", "arith.mulf", "arith.maximumf", "arith.subf")


def chain(length, commuted):
    """Elementwise ops on a dynamic tensor, with the operands of each commutative one swapped."""
    type, lines, last = "tensor<?x?xf32>", [], "%a"
    for number in range(length):
        op = CHAIN_OPS[number % len(CHAIN_OPS)]
        operands = f"%b, {last}" if commuted and op != "arith.subf" else f"{last}, %b"
        lines.append(f"%v{number} = {op} {operands} : {type}")
        last = f"%v{number}"
    body = "\n".join(lines)
    return f"func.func @f(%a: {type}, %b: {type}) -> {type} {{\n{body}\nreturn {last} : {type}\n}}"


def concat(extent, decomposed):
    """`extent` is a number or `?`."""
    part, whole = f"tensor<{extent}xf32>", "tensor<?xf32>"
    size = "%n" if extent == "?" else extent
    second = "%m" if extent == "?" else extent
    body = f"%r = tensor.concat dim(0) %a, %b : ({part}, {part}) -> {whole}"
    if decomposed:
        body = f"""%c0 = arith.constant 0 : index
        %n = tensor.dim %a, %c0 : {part}
        %m = tensor.dim %b, %c0 : {part}
        %total = arith.addi %n, %m : index
        %e = tensor.empty(%total) : {whole}
        %i = tensor.insert_slice %b into %e[%n] [{second}] [1] : {part} into {whole}
        %r = tensor.insert_slice %a into %i[0] [{size}] [1] : {part} into {whole}"""
    return f"func.func @f(%a: {part}, %b: {part}) -> {whole} {{\n{body}\nreturn %r : {whole}\n}}"


SLICE_CHAIN = """
!whole = tensor<4096x4096xf32>
!half = tensor<2048x4096xf32>
func.func @f(%a: !whole, %b: !whole) -> !whole {
  %top = tensor.extract_slice %a[0, 0] [2048, 4096] [2, 1] : !whole to !half
  %low = tensor.extract_slice %b[2048, 0] [2048, 4096] [1, 1] : !whole to !half
  %both = tensor.concat dim(0) %top, %low : (!half, !half) -> !whole
  %sum = arith.addf %both, %a : !whole
  %product = arith.mulf %sum, %b : !whole
  %r = arith.subf %product, %a : !whole
  return %r : !whole
}"""

MATMUL = """
!t = tensor<1024x1024xf32>
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {
  %r = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %r : !t
}"""


def constants(size):
    count = size // 8
    data = "".join(f"{number * 2654435761 % 2**32:08X}" for number in range(count))
    type = f"tensor<{count}xi32>"
    body = f'%c = arith.constant dense<"0x{data}"> : {type}\nreturn %c : {type}'
    return f"func.func @f() -> {type} {{\n{body}\n}}"


def ops(size):
    return chain(size // 52, commuted=False)


def functions(count, commuted):
    operands = "%b, %x" if commuted else "%x, %b"
    return "".join(
        f"func.func @f{n}(%a: i32, %b: i32) -> i32 {{\n  %c = arith.constant {n} : i32\n"
        f"  %x = arith.muli %a, %c : i32\n  %r = arith.addi {operands} : i32\n"
        "  return %r : i32\n}\n"
        for n in range(count)
    )


def inserts(count, reads_the_first):
    """Each element is updated in turn. Reading the first tensor makes bufferization copy it."""
    type, lines = f"tensor<{count}xi32>", []
    for n in range(count):
        lines += [
            f"%c{n} = arith.constant {n} : index",
            f"%x{n} = tensor.extract %t{0 if reads_the_first else n}[%c{n}] : {type}",
            f"%y{n} = arith.addi %x{n}, %b : i32",
            f"%t{n + 1} = tensor.insert %y{n} into %t{n}[%c{n}] : {type}",
        ]
    body = "\n".join([*lines, f"return %t{count} : {type}"])
    return f"func.func @f(%t0: {type}, %b: i32) -> {type} {{\n{body}\n}}"


# A compiler whose `--cse` turns each addition into a subtraction.
FAULTY_TOOL = """#!/bin/sh
case "$*" in *--cse*) mlir-opt-22 "$@" | sed s/arith.addi/arith.subi/;; *) mlir-opt-22 "$@";; esac
"""


def broken_layers(text):
    """A network with one middle layer changed, in three ways. Gives the text and the line."""
    lines = text.splitlines()

    def changed(number, pattern, replacement):
        new = re.sub(pattern, replacement, lines[number], count=1)
        assert new != lines[number]
        return "\n".join([*lines[:number], new, *lines[number + 1 :]]), number + 1

    def matching(pattern):
        return [number for number, line in enumerate(lines) if re.search(pattern, line)]

    one = re.search(r"(%\w+) = arith.constant 1.000000e\+00 : f32", text)[1]
    same_weights = matching(r"conv_2d.*tensor<128x128x3x3xf32>")
    weights = [re.search(r", (%\w+) :", lines[number])[1] for number in same_weights]
    return {
        "stride": changed(
            matching(r"conv_2d.*strides = dense<2>")[1], "strides = dense<2>", "strides = dense<1>"
        ),
        "padding": changed(matching(r"tensor.yield")[7], r"%\w+", one),
        "operand": changed(same_weights[2], weights[2], weights[1]),
    }


def smear(size, is_interchanged=False):
    """Each trip reads what an earlier one wrote, so the order of the loops matters."""
    grid = f"memref<{size + 1}x{size + 1}xi32>"
    loops = [f"affine.for %r = 0 to {size}", f"affine.for %c = 1 to {size + 1}"]
    outer, inner = reversed(loops) if is_interchanged else loops
    return f"""func.func @f(%grid: {grid}) {{
      {outer} {{ {inner} {{
        %v = affine.load %grid[%r, %c] : {grid}
        affine.store %v, %grid[%r + 1, %c - 1] : {grid}
      }} }}
      return
    }}"""
