"""The pages on specs show what their commands really print.

After a deliberate change to the output, UPDATE_DOCS=1 rewrites them. A line `...` stands for the
output before the line that follows it.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.environment import ROOT, tool

BLOCK = re.compile(r"^```(?:(?:mlir|pdll) (?P<file>\S+)|console)\n(?P<text>.*?)^```$", re.M | re.S)


@pytest.mark.parametrize(
    ("page", "codes"),
    [
        ("writing-specs.md", [1, 1, 0, 1, 1, 0, 1]),
        ("rule-language.md", [0]),
        ("every-rank.md", [0]),
    ],
)
def test_page_is_true(page, codes, tmp_path, monkeypatch):
    if "```pdll" in (ROOT / "docs" / page).read_text():
        tool("mlir-pdll-22")
    monkeypatch.chdir(tmp_path)
    found = []

    def replayed(block):
        if block["file"]:
            Path(block["file"]).write_text(block["text"])
            return block[0]
        command, *shown = block["text"].splitlines()
        # In a process of its own, as Z3's pick among equally small witnesses depends on its past.
        words = [
            sys.executable,
            "-m",
            "mlir_prove",
            *shlex.split(command.removeprefix("$ mlir-prove")),
        ]
        done = subprocess.run([*words, "--timeout", "60"], capture_output=True, text=True)
        found.append(done.returncode)
        lines = done.stdout.splitlines()
        if shown[:1] == ["..."]:
            lines = ["...", *lines[lines.index(shown[1]) :]]
        return "\n".join(["```console", command, *lines, "```"])

    path = ROOT / "docs" / page
    true = BLOCK.sub(replayed, path.read_text())
    assert found == codes
    if os.environ.get("UPDATE_DOCS"):
        path.write_text(true)
    assert path.read_text() == true
