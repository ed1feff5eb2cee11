"""Checking a spec that a test has written out."""

from mlir_prove.checker.cli import main
from mlir_prove.checker.options import Options
from mlir_prove.checker.specs import check_file

TENSOR = "!t = tensor<?...x!T>\n"
PUT_BACK = (
    TENSOR
    + """rule @put_back(%t: !t, %o...: index, %n...: index, %s...: index, %u...: index) {
  %e = tensor.extract_slice %t[%o...][%n...][%s...] : !t to !t
  %r = tensor.insert_slice %e into %t[%o...][%n...][%u...] : !t into !t
  return %r : !t
} => {
  return %t : !t
}
"""
)


def saved(folder, text, name="a.rule"):
    (folder / name).write_text(text)
    return folder / name


def outcomes_of(folder, text, name="a.rule"):
    return check_file(saved(folder, text, name), Options(timeout=60))


def result_of(folder, text, name="a.rule"):
    (outcome,) = outcomes_of(folder, text, name)
    return outcome.result


def run_spec(capsys, *arguments):
    code = main(["spec", "-j", "1", "--timeout", "60", *map(str, arguments)])
    return code, capsys.readouterr().out
