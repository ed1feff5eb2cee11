"""Running the command, and the reproducers that it saves."""

import os
import resource
import shutil
import subprocess
from pathlib import Path

from mlir_prove.checker.cli import main
from tests.environment import tool


def command(*arguments):
    return main([str(argument) for argument in arguments])


def check_pair(folder, before, after, *flags):
    (folder / "before.mlir").write_text(before)
    (folder / "after.mlir").write_text(after)
    files = folder / "before.mlir", folder / "after.mlir"
    return command("check", *files, "--timeout", 120, *flags)


def run_reproducer(file):
    """Runs the command in the file's header. Gives what each side printed, and the process."""
    lines = [line[5:] for line in file.read_text().splitlines() if line.startswith("// $ ")]
    script = "\n".join(lines).replace("mlir-opt ", f"{tool('mlir-opt-22')} ")
    # After a double free, the runner's crash handler can hang.
    script = script.replace("mlir-runner ", f"timeout -s KILL 20 {tool('mlir-runner-22')} ")
    libraries = Path(shutil.which("mlir-runner-22")).resolve().parent.parent / "lib"
    process = subprocess.run(
        ["sh", "-c", script],
        cwd=file.parent,
        env=os.environ | {"LLVM_LIB": str(libraries), "LLVM_DISABLE_SYMBOLIZATION": "1"},
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
    )
    before, _, after = process.stdout.removeprefix("== before\n").partition("== after\n")
    return before, after, process
