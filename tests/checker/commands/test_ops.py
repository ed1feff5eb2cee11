"""The `ops` command, and the page that it writes."""

import subprocess
import sys

from mlir_prove.checker.cli import main
from mlir_prove.semantics.interpreter.registry import all_meanings
from tests.environment import ROOT


def test_the_list_has_each_op(capsys):
    assert main(["ops"]) == 0
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert listed == list(all_meanings())


def test_a_dialect_lists_its_own_ops(capsys):
    assert main(["ops", "ub"]) == 0
    assert {line.partition(".")[0] for line in capsys.readouterr().out.splitlines()} == {"ub"}


def test_an_op_shows_its_description_and_its_definition(capsys):
    assert main(["ops", "tensor.concat"]) == 0
    output = capsys.readouterr().out
    assert "one after another" in output.split("\n\n")[1]
    assert "def concat(" in output


def test_every_op_is_described(capsys):
    for name in all_meanings():
        assert main(["ops", name]) == 0
        _, description, *_ = capsys.readouterr().out.split("\n\n")
        assert not description.startswith("#"), name


def test_an_unknown_op_is_an_error_with_a_suggestion(capsys):
    assert main(["ops", "tensor.concatenate"]) == 2
    assert "did you mean tensor.concat" in capsys.readouterr().err


def test_the_page_of_ops_is_current():
    command = [sys.executable, "-m", "mlir_prove", "ops", "--format", "markdown"]
    page = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    stale = "run: mlir-prove ops --format markdown > docs/ops.md"
    assert (ROOT / "docs" / "ops.md").read_text() == page, stale
