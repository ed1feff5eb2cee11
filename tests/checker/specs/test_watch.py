"""`spec --watch`."""

import io
import signal
import subprocess
import sys

from mlir_prove.checker.options import Options
from mlir_prove.checker.specs.request import Request
from mlir_prove.checker.specs.watch import Watcher
from tests.checker.specs.spec_files import saved
from tests.environment import ROOT


def rule(name, returned="%x"):
    return f"rule @{name}(%x: i8, %y: i8) {{ return %x : i8 }} => {{ return {returned} : i8 }}\n"


def test_only_what_changed_is_checked(tmp_path):
    stream = io.StringIO()
    watcher = Watcher(Request([tmp_path], Options(timeout=60)), stream)

    def after_saving(text, name="a.rule"):
        start = stream.tell()
        watcher.update({saved(tmp_path, text, name).resolve()})
        return stream.getvalue()[start:]

    assert "checked 2 in" in after_saving(rule("one") + rule("two"))
    output = after_saving("// Moved down\n" + rule("one") + rule("two", "%y"))
    assert "refuted @two" in output
    assert "@one" not in output
    assert "2 specs: 1 proved, 1 refuted; 1 not as expected" in output
    assert "error: expected" in after_saving("rule @")
    assert "checked 0 in" in after_saving(rule("one") + rule("two", "%y"))
    expecting = rule("one") + "// EXPECT: refuted\n" + rule("two", "%y")
    assert "all as expected\nchecked 1 in" in after_saving(expecting)
    assert "3 specs" in after_saving(rule("three"), "b.rule")
    assert after_saving("notes", "notes.txt") == ""
    (tmp_path / "a.rule").unlink()
    assert "1 spec: 1 proved" in after_saving("", "notes.txt")


def test_the_command_follows_saves_until_interrupted(tmp_path):
    path = saved(tmp_path, rule("one"))
    command = [sys.executable, "-m", "mlir_prove", "spec", "--watch", "--timeout", "60", str(path)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:

        def prints(text):
            return any(text in line for line in process.stdout)

        try:
            assert prints("proved @one")
            path.write_text("rule one")
            assert prints("a.rule:1:6: error:")
            # Many editors write a new file and rename it.
            saved(tmp_path, rule("one", "%y"), "a.tmp").replace(path)
            assert prints("refuted @one")
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 130
