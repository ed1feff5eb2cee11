"""Asking a checkout for verdicts, through its command line."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from mlir_prove.ir.syntax import print_op

_ERROR = {"verdict": "error", "assumptions": [], "limits": []}


def save_pair(folder, before, after):
    folder.mkdir(parents=True, exist_ok=True)
    for name, module in (("before", before), ("after", after)):
        text = "".join(f"{print_op(op)}\n" for op in module.body.operations)
        (folder / f"{name}.mlir").write_text(text)


class Checker(NamedTuple):
    checkout: Path
    timeout: float

    def results(self, pairs):
        """The JSON result of `@f` for each pair of modules."""
        if not pairs:
            return []
        with tempfile.TemporaryDirectory() as root:
            for number, pair in enumerate(pairs):
                save_pair(Path(root, str(number)), *pair)
            flags = ["--format=json", "--function=f", "--jobs=1", f"--timeout={self.timeout}"]
            # Every release answers to this name.
            command = [sys.executable, "-m", "checker", "check", root, *flags]
            env = os.environ | {"PYTHONPATH": str(self.checkout.resolve() / "src")}
            done = subprocess.run(
                command, cwd=self.checkout, env=env, capture_output=True, text=True
            )
        if not done.stdout:
            raise RuntimeError(f"the checker in {self.checkout} gave no report:\n{done.stderr}")
        report = json.loads(done.stdout)
        found = {
            Path(error["file"]).parent.name: _ERROR | {"reason": error["message"]}
            for error in report["errors"]
        }
        found |= {Path(result["before"]).parent.name: result for result in report["results"]}
        return [found[str(number)] for number in range(len(pairs))]
