"""What each function costs does not grow with the file."""

from multiprocessing.connection import Connection

from mlir_prove import check, opt
from mlir_prove.ir.syntax import parse
from mlir_prove.semantics.state import program
from tests.checker.drivers.programs import miscompiled
from tests.checker.suites import function
from tests.environment import tool


def test_a_worker_is_sent_the_texts_once(monkeypatch):
    sizes, send = [], Connection._send_bytes
    monkeypatch.setattr(
        Connection, "_send_bytes", lambda pipe, data: sizes.append(len(data)) or send(pipe, data)
    )
    text = f"// {'x' * 10**5}\n" + "".join(function(name=f"f{n}") for n in range(10))
    assert {result.verdict for result in check(text, text + "\n")} == {"proved"}
    assert sum(sizes) < 3 * len(text)


def test_a_function_does_not_prepare_the_rest_of_its_module():
    symbols = program.symbols_of(parse(function() + function(name="other")))
    assert len(program.Program(symbols["f"], symbols).used) == 1
    assert symbols["other"] not in program._stripped


def test_later_failures_of_a_pass_show_only_what_they_use():
    helper = function(name="helper").replace("func.func", "func.func private")
    call = "  %s = func.call @helper(%t, %t) : (i8, i8) -> i8\n  return"
    inner = "".join(miscompiled(f"f{n}").replace("  return", call) for n in range(5))
    results = opt(f"module @m {{\n{helper}{inner}}}", "--canonicalize", tool=tool("mlir-opt-22"))
    failures = [result for result in results if result.verdict == "refuted"]
    assert [result.ir_before.count("func.func") for result in failures] == [6, 6, 6, 2, 2]
    last = failures[-1]
    assert last.line == 30
    (again,) = check(last.ir_before, last.ir_after)
    assert (again.function, again.verdict) == (last.function, "refuted")
    for place in last.counterexample.locations:
        text = last.ir_before if "<before" in place.file else last.ir_after
        assert text.split("\n")[place.line - 1] == place.source_line
