"""Functions that `--canonicalize` of release 22 treats in known ways."""

from tests.checker.suites import function


def folds(name="f"):
    return function(name=name).replace("addi %a, %b", "subi %a, %a")


def miscompiled(name="wrong"):
    """The pair of casts is dropped, though it truncates."""
    return f"""func.func @{name}(%a: index) -> index {{
  %t = arith.index_cast %a : index to i8
  %r = arith.index_cast %t : i8 to index
  return %r : index
}}
"""


def foreign(name="foreign"):
    """It changes, and holds a type that has no meaning."""
    return f"""func.func @{name}(%a: f80, %i: i8) -> (complex<f80>, i8) {{
  %c = complex.create %a, %a : complex<f80>
  %r = arith.subi %i, %i : i8
  return %c, %r : complex<f80>, i8
}}
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def by_pass(done):
    return [
        (r["function"], r["pass"], r["verdict"]) for r in done.results if r["pass"] != "<parse>"
    ]
