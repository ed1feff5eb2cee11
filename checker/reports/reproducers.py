"""Saving each counterexample as a module for `mlir-runner` and a witness for `run`."""

import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from mlir_prove.checker.counterexample import Counterexample
from mlir_prove.checker.results import Report
from mlir_prove.checker.storage import Files

LOWERING = (
    "--lower-vector-multi-reduction",
    "--lower-vector-mask",
    "--convert-elementwise-to-linalg",
    "--one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops'",
    "--convert-bufferization-to-memref",
    "--convert-linalg-to-loops",
    "--memref-expand",
    "--convert-vector-to-scf=full-unroll",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-complex-to-standard",
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm",
    "--arith-expand",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
)
# With AVX-512 release 22 crashes on masked vectors, and both extensions round small bf16 numbers
# to zero. Other architectures warn that they have neither, and go on.
_PORTABLE = "--mattr=-avx512f,-avxneconvert"


def save(report: Report, folder: Path, inputs: Sequence[Path] = ()) -> None:
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    protected = Files(inputs)
    for result in report.results:
        if (found := result.counterexample) is None:
            continue
        witness = found.witness and f"{json.dumps(found.witness, allow_nan=False)}\n"
        stem = re.sub(r"[^A-Za-z0-9_]+", "_", result.function)[:100] or "function"
        names = (stem if number == 1 else f"{stem}-{number}" for number in numbers[stem.lower()])
        name = next(name for name in names if _is_free(folder, name, witness, protected))
        folder.mkdir(parents=True, exist_ok=True)
        if witness:
            (folder / f"{name}.json").write_text(witness, encoding="utf-8")
        if found.reproducer is None:
            print(f"no reproducer could be made for @{result.function!a}", file=sys.stderr)
            continue
        text = _header(found, name) + found.reproducer.module
        (folder / f"{name}.mlir").write_text(text, encoding="utf-8", errors="backslashreplace")


def _is_free(folder: Path, name: str, witness: object, inputs: Files) -> bool:
    """Only an earlier reproducer is replaced, and not even that if it is an input."""
    module, values = folder / f"{name}.mlir", folder / f"{name}.json"
    if module in inputs or values in inputs:
        return False
    if os.path.lexists(module):
        text = _contents(module)
        return text.startswith("// ") and f"\n// {_command(name)}\n" in text
    return not os.path.lexists(values) or _contents(values) == witness


def _contents(file: Path) -> str:
    is_readable = file.is_file() and os.access(file, os.R_OK)
    return file.read_text(encoding="utf-8", errors="replace") if is_readable else ""


def _command(name: str) -> str:
    return f"$ mlir-opt {name}.mlir \\"


def _lowering(module: str) -> tuple[str, ...]:
    # A layout map needs this pass, which breaks some strided views.
    has_layout_map = re.search(r"memref<[^>]*affine_map", module)
    return ("--normalize-memrefs", *LOWERING) if has_layout_map else LOWERING


def _header(found: Counterexample, name: str) -> str:
    assert found.reproducer is not None
    lines = [found.reason]
    lines += [f"  {side}: {value}" for side, value in found.elements.present()]
    lines += [
        "",
        "Run it with LLVM_LIB set to the folder of LLVM's libraries:",
        "",
        _command(name),
        *[f"$   {flag} \\" for flag in _lowering(found.reproducer.module)],
        f"$ | mlir-runner -e main --entry-point-result=void {_PORTABLE} \\",
        '$   --shared-libs="$LLVM_LIB/libmlir_c_runner_utils.so"',
        "",
        *found.reproducer.caveats,
        "If both halves of the output agree, the passes above may have the same bug.",
        "If they fail, this release cannot lower an op here; `mlir-prove run` still replays it.",
    ]
    # A name may hold a line break, which would end the comment.
    return (
        "".join(
            f"// {ascii(line)[1:-1] if not line.isprintable() else line}".rstrip() + "\n"
            for line in lines
        )
        + "\n"
    )
