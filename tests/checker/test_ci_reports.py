import io
import subprocess
from xml.etree import ElementTree

from mlir_prove.checker.reports import github, junit
from mlir_prove.checker.results import Problem, Report, Result, Verdict
from tests.environment import ROOT, tool

AWKWARD = Result(verdict=Verdict.REFUTED, function='<é&"\x01\n::x', before="a,b%.mlir", line=3)
REPORT = Report((AWKWARD,), (Problem("c.mlir", "one\n::error::two", 4, 5),))


def written(format):
    format.write(REPORT, stream := io.StringIO())
    return stream.getvalue()


def test_junit_keeps_any_name_as_text():
    failed, unread = ElementTree.fromstring(written(junit)).iter("testcase")
    assert (failed.get("name"), failed.get("line")) == ('@<é&"\\x01\n::x', "3")
    assert [failed[0].tag, unread[0].tag] == ["failure", "error"]


def test_each_annotation_is_one_line():
    failed, unread, _ = written(github).splitlines()
    assert failed.startswith("::error file=a%2Cb%25.mlir,line=3,title=refuted @<é&")
    assert unread == "::error file=c.mlir,line=4,col=5,title=cannot check::one%0A::error::two"


def test_actionlint_accepts_the_example_with_our_action(tmp_path):
    example = (ROOT / "docs/example-workflow.yml").read_text()
    (tmp_path / ".git").mkdir()
    (tmp_path / ".github/workflows").mkdir(parents=True)
    (tmp_path / ".github/workflows/a.yml").write_text(
        example.replace("OWNER/mlir-prove@main", "./")
    )
    (tmp_path / "action.yml").write_text((ROOT / "action.yml").read_text())
    done = subprocess.run([tool("actionlint")], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
