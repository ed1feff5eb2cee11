"""Compiling a harness, running it with `mlir-runner`, and reading what it prints."""

import os
import re
import resource
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.judge.notes import Note

OPT, RUNNER = "mlir-opt-22", "mlir-runner-22"
# Starts the name of a declaration whose definition the harness has in another dialect.
LINKED = "linked."

_BUFFERIZATION = (
    "bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map "
    "allow-return-allocs-from-loops"
)
_TO_LOOPS = shlex.split(f"""
    --lower-affine --generate-runtime-verification=verbose-level=0
    --transform-preload-library=transform-library-paths=lowering.mlir --transform-interpreter
    --convert-elementwise-to-linalg --lower-vector-mask
    '--one-shot-bufferize={_BUFFERIZATION}'
    --expand-realloc --memref-expand --bufferization-lower-deallocations
    --convert-bufferization-to-memref --scf-forall-to-parallel --convert-linalg-to-parallel-loops
""")
# By default the bounds of masks are cut to 32 bits, which changes what a program does.
_VECTORS = "--convert-vector-to-llvm=force-32bit-vector-indices=false"
_TO_LLVM = shlex.split(f"""
    --lower-vector-multi-reduction --convert-vector-to-scf --expand-strided-metadata
    --affine-expand-index-ops --lower-affine --math-expand-ops=ops=clampf
    --convert-complex-to-standard
    --convert-math-to-funcs=min-width-of-fpowi-exponent=64 --convert-scf-to-cf
    {_VECTORS} --convert-math-to-llvm --convert-math-to-libm {_VECTORS}
    --convert-arith-to-llvm --convert-to-llvm --reconcile-unrealized-casts
""")
# With AVX-512 release 22 crashes on masked vectors, and both extensions round small bf16 numbers
# to zero. Other architectures warn that they have neither, and go on.
PLAIN = ("-O0", "--mattr=-avx512f,-avxneconvert")
_CPU_SECONDS = 20
_HARD = ("memref.load", "memref.store", "memref.dim", "tensor.dim", "affine.load", "affine.store")


class DidNotRun(Exception):
    pass


class Outcome(NamedTuple):
    """`facts` are the numbers that were printed under each `#` label, and are not in `lines`."""

    lines: list
    notes: set
    facts: dict
    signal: int


def limit_resources(seconds=_CPU_SECONDS):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def _output(command, text):
    done = subprocess.run(
        command,
        input=text,
        capture_output=True,
        text=True,
        cwd=Path(__file__).parent,
        env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"},
        preexec_fn=limit_resources,
    )
    if done.returncode:
        raise DidNotRun(
            f"{Path(command[0]).name} ended with {done.returncode}: {done.stderr[:600]}"
        )
    return done.stdout


def _lowered(passes, skipped, text):
    flags = [flag for flag in passes if flag.partition("=")[0] not in skipped]
    return _output([OPT, "--mlir-disable-threading", *flags], text)


def rewritten(text, *flags):
    return _lowered(flags, (), text)


def in_llvm(text, last):
    """As a user would lower it, with no checks."""
    return _lowered([*_TO_LOOPS, *_TO_LLVM, *last], ["--generate-runtime-verification"], text)


def _stop(found):
    """A failed assertion becomes a note, which says whether it was the program's or MLIR's."""
    condition, message, name = found[1], found[2], f"%assertion{found.start()}"
    note = Note.FAILED_ASSERTION
    if message.startswith("ERROR: Runtime op verification"):
        note = Note.OUT_OF_BOUNDS if any(op in message for op in _HARD) else Note.SOFT_FAULT
    return f"""{name}.true = arith.constant true
        {name}.fails = arith.xori {condition}, {name}.true : i1
        {name}.note = arith.constant {note.value} : i64
        func.call @stop_if({name}.fails, {name}.note) : (i1, i64) -> ()"""


def _in_either_order(found):
    columns = [group.split(", ") for group in found.groups()[:4]]
    counters = ", ".join(f"{counter}.forwards" for counter in columns[0])
    lines = [found[0].replace(f"({found[1]})", f"({counters})", 1)]
    for counter, *bounds in zip(*columns, strict=True):
        operands = ", ".join([f"{counter}.forwards", *bounds])
        lines.append(
            f"{counter} = func.call @in_order({operands}) : (index, index, index, index) -> index"
        )
    return "\n".join(lines)


def _outcome(text, status):
    lines, notes, facts = [], set(), {}
    for line in text.splitlines():
        if re.fullmatch(r"!\d+", line):
            notes.add(Note(int(line[1:])))
        elif labelled := re.fullmatch(r"#(\w+) (-?\d+)", line):
            facts.setdefault(labelled[1], []).append(int(labelled[2]))
        elif line:
            lines.append(line)
    return Outcome(lines, notes, facts, int(status) & 0x7F)


def outcomes(harness, runs, skipped=(), codegen=PLAIN):
    """What each run prints. `skipped` names passes to leave out."""
    loops = _lowered(_TO_LOOPS, skipped, harness.text(runs))
    loops = re.sub(r'cf\.assert (\S+), "(.*)"', _stop, loops)
    header = r"scf\.parallel \((.*?)\) = \((.*?)\) to \((.*?)\) step \((.*?)\).*"
    loops = re.sub(header, _in_either_order, loops)
    llvm = _lowered(_TO_LLVM, skipped, loops)
    llvm = re.sub(f"llvm.func @{LINKED}.*", "", llvm).replace(f"@{LINKED}", "@")
    llvm = llvm.replace("call @malloc(", "call @allocate(").replace("call @free(", "call @release(")
    # Even at -O0 LLVM drops a store of what was just loaded, which read-only memory must refuse.
    llvm = llvm.replace("llvm.store ", "llvm.store volatile ")
    library = Path(shutil.which(RUNNER)).resolve().parent.parent / "lib/libmlir_c_runner_utils.so"
    flags = [*codegen, "--entry-point-result=void", f"--shared-libs={library}"]
    printed = _output([RUNNER, *flags], llvm)
    return [_outcome(*parts) for parts in re.findall(r"(.*?)\n=(\d+)\n", printed, re.DOTALL)]


def accepted(texts):
    """For each module, whether MLIR finds it valid."""
    marked = [f"module @case{number} {{\n{text}\n}}\n" for number, text in enumerate(texts)]
    command = [OPT, "--mlir-disable-threading", "--split-input-file"]
    done = subprocess.run(command, input="// -----\n".join(marked), capture_output=True, text=True)
    return [f"module @case{number} " in done.stdout for number in range(len(texts))]
