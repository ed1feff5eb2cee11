"""Running a TOSA program in Arm's reference model."""

import json
import subprocess

import ml_dtypes
import numpy as np

from mlir_prove.ir.syntax import parse
from mlir_prove.ir.types import I1, FloatType
from tests.environment import tosa_tool
from tests.judge.runner import DidNotRun, limit_resources, rewritten
from tests.judge.trees import function_of

_FLOATS = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32}
_SPLIT = "// -----\n"
_CPU_SECONDS = 2


def stored_type(element):
    if isinstance(element, FloatType):
        return np.dtype(_FLOATS[element.name])
    return np.dtype(bool if element == I1 else f"int{64 if element.width == 48 else element.width}")


def generic_forms(texts):
    """The reference model's tools read only that form. MLIR reads the text itself."""
    flags = "--split-input-file", "--mlir-print-op-generic"
    return rewritten(_SPLIT.join(texts), *flags).split(_SPLIT)


class Graph:
    """The function `@f` of a module in generic form. Raises `DidNotRun`."""

    def __init__(self, generic, folder):
        self.folder, self.body = folder, function_of(parse(generic)).body
        (folder / "graph.mlir").write_text(generic.replace('sym_name = "f"', 'sym_name = "main"'))
        done = self._run("tosa-translate", "--serialize", "graph.mlir", "-o", "graph.tosa")
        if done.returncode:
            raise DidNotRun(done.stderr)

    def results(self, arrays):
        """`None` if the model finds a `REQUIRE` broken."""
        returned = self.body.operations[-1].operands
        inputs = [f"TosaInput_{number}" for number in range(len(arrays))]
        outputs = [f"TosaOutput_{number}" for number in range(len(returned))]
        for name, values in zip(inputs, arrays, strict=True):
            np.save(self.folder / name, values)
        files = [self.folder / f"{name}.npy" for name in outputs]
        for file in files:
            file.unlink(missing_ok=True)
        description = {"tosa_file": "graph.tosa", "variable_name": [], "variable_file": []}
        for kind, names in (("ifm", inputs), ("ofm", outputs)):
            description |= {f"{kind}_name": names, f"{kind}_file": [f"{n}.npy" for n in names]}
        (self.folder / "desc.json").write_text(json.dumps(description))
        done = self._run(
            "tosa_reference_model", "--test_desc=./desc.json", "--terminate_early=true"
        )
        if "REQUIRE() fails" in done.stderr:
            return None
        if done.returncode or not all(file.exists() for file in files):
            raise DidNotRun(f"the reference model ended with {done.returncode}: {done.stderr}")
        return [
            np.load(file).view(stored_type(value.type.element))
            for file, value in zip(files, returned, strict=True)
        ]

    def _run(self, program, *arguments):
        return subprocess.run(
            [tosa_tool(program), *arguments],
            cwd=self.folder,
            # With no path it starts no debugger when it fails.
            env={"PATH": ""},
            capture_output=True,
            text=True,
            preexec_fn=lambda: limit_resources(_CPU_SECONDS),
        )
