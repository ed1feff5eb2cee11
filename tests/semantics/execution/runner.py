"""Runs many built programs in one call of `mlir-runner`, and reads what they show."""

import itertools
import re
import subprocess
from pathlib import Path

from tests.environment import tool
from tests.semantics.execution.builder import listed, shaped, width

_PASSES = f"""
    --transform-preload-library=transform-library-paths={Path(__file__).with_name("lowering.mlir").name}
    --transform-interpreter --convert-elementwise-to-linalg --lower-vector-mask
    --one-shot-bufferize=bufferize-function-boundaries --expand-realloc --memref-expand
    --bufferization-lower-deallocations --convert-bufferization-to-memref --scf-forall-to-for
    --convert-linalg-to-loops --lower-vector-multi-reduction --convert-vector-to-scf
    --expand-strided-metadata --affine-expand-index-ops --lower-affine --math-expand-ops=ops=clampf
    --convert-math-to-funcs=min-width-of-fpowi-exponent=64 --convert-scf-to-cf
    --convert-vector-to-llvm --convert-math-to-llvm --convert-math-to-libm --convert-vector-to-llvm
    --convert-arith-to-llvm --convert-to-llvm --reconcile-unrealized-casts
""".split()
# With AVX-512 release 22 crashes on masked vectors, and both extensions round small bf16 numbers
# to zero. Other architectures warn that they have neither, and go on.
_RUNNER_FLAGS = ["-O0", "--entry-point-result=void", "--mattr=-avx512f,-avxneconvert"]


class DidNotRun(Exception):
    pass


def _scalar_printer(element):
    """Prints the bits in words of 64, the lowest first."""
    bits = width(element)
    cast = "index_cast" if element == "index" else "bitcast"
    yield f"%bits = arith.{cast} %x : {element} to i{bits}"
    yield f"%wide = arith.extui %bits : i{bits} to i256"
    for low in range(0, bits, 64):
        yield f"%by{low} = arith.constant {low} : i256"
        yield f"%from{low} = arith.shrui %wide, %by{low} : i256"
        yield f"%word{low} = arith.trunci %from{low} : i256 to i64"
        yield f"vector.print %word{low} : i64"


def _array_printer(type, kind, rank, show_element):
    yield "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index"
    for axis in range(rank):
        yield f"%axis{axis} = arith.constant {axis} : index"
        yield f"%n{axis} = {kind}.dim %x, %axis{axis} : {type}\nvector.print %n{axis} : index"
    for axis in range(rank):
        yield f"scf.for %i{axis} = %zero to %n{axis} step %one {{"
    index = listed(f"%i{axis}" for axis in range(rank))
    yield f"%e = {'tensor.extract' if kind == 'tensor' else 'memref.load'} %x[{index}] : {type}"
    yield show_element("%e") + "\n}" * rank


def _vector_printer(value, show_element):
    for number, lane in enumerate(itertools.product(*map(range, value.shape))):
        yield f"%e{number} = vector.extract %x{list(lane)} : {value.element} from {value.type}"
        yield show_element(f"%e{number}")


def _showing(value, symbols):
    """The text that prints `value`. Adds the functions that it calls to `symbols`."""
    kind, element, rank = value.kind, value.element, len(value.shape)
    name, type, cast = value.name, value.type, ""

    def show_element(name):
        return _showing(value._replace(name=name, type=element, shape=()), symbols)

    if kind == "scalar":
        body = _scalar_printer(element)
    elif kind == "vector":
        body = _vector_printer(value, show_element)
    else:
        name, type = f"{name}.any", shaped(kind.replace("memref", "strided"), "?" * rank, element)
        cast = f"{name} = {kind}.cast {value.typed} to {type}\n"
        body = _array_printer(type, kind, rank, show_element)
    symbol = "@show_" + re.sub(r"\W", "_", type)
    if symbol not in symbols:
        symbols[symbol] = "\n".join([f"func.func {symbol}(%x: {type}) {{", *body, "return\n}"])
    return f"{cast}func.call {symbol}({name}) : ({type}) -> ()"


def module_of(programs):
    symbols, calls = {}, []
    for number, program in enumerate(programs):
        symbols |= program.symbols
        shows = [
            f"scf.execute_region {{\n{_showing(value, symbols)}\nscf.yield\n}}"
            if value.kind in ("tensor", "memref")
            else _showing(value, symbols)
            for value, _ in program.shown
        ]
        name = f"@program{number}"
        symbols[name] = "\n".join([f"func.func {name}() {{", *program.lines, *shows, "return\n}"])
        calls += [f"func.call {name}() : () -> ()", 'vector.print str "end\\n"']
    return "\n".join([*symbols.values(), "func.func @main() {", *calls, "return\n}"])


def _output(command, text):
    done = subprocess.run(
        command, input=text, capture_output=True, text=True, cwd=Path(__file__).parent, timeout=250
    )
    if done.returncode:
        raise DidNotRun(
            f"{Path(command[0]).name} ended with {done.returncode}: {done.stderr[:600]}"
        )
    return done.stdout


def _run(programs, skipped):
    runner = Path(tool("mlir-runner-22")).resolve()
    library = runner.parent.parent / "lib" / "libmlir_c_runner_utils.so"
    passes = [flag for flag in _PASSES if flag not in skipped]
    lowered = _output(
        [tool("mlir-opt-22"), "--mlir-disable-threading", *passes], module_of(programs)
    )
    printed = _output([runner, *_RUNNER_FLAGS, f"--shared-libs={library}"], lowered)
    return [[int(word) % 2**64 for word in part.split()] for part in printed.split("end")[:-1]]


def run_all(programs, skipped=()):
    """For each program the words that it prints, or why MLIR could not run it."""
    try:
        return _run(programs, skipped)
    except DidNotRun as failure:
        if len(programs) == 1:
            return [failure]
        half = len(programs) // 2
        return run_all(programs[:half], skipped) + run_all(programs[half:], skipped)


def read_shown(value, words):
    """The shape of `value` and the bits of its elements, from an iterator over printed words."""
    is_array = value.kind in ("tensor", "memref")
    shape = [next(words) for _ in value.shape] if is_array else list(value.shape)
    lows = range(0, width(value.element), 64)
    elements = [
        sum(next(words) << low for low in lows) for _ in itertools.product(*map(range, shape))
    ]
    return tuple(shape), elements
