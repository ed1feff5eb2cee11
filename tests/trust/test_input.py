"""Odd, bad and huge input through the command, under a cap on memory and processor time."""

import json
import resource
import subprocess
import sys

import pytest

from mlir_prove.ir import limits
from tests.environment import ROOT, tool

MEMORY_CAP = 2 << 30
CPU_SECONDS_CAP = 60
HUGE = "tensor<1000000x1000000xf32>"


def function(body, signature="(%x: i32) -> i32", name="f"):
    return f"func.func @{name}{signature} {{\n{body}\n}}\n"


def scalar(expression):
    return function(
        f"  %one = arith.constant 1 : i32\n  %y = {expression} : i32\n  return %y : i32"
    )


DOUBLED, SHIFTED = scalar("arith.addi %x, %x"), scalar("arith.shli %x, %one")
INCREMENTED = scalar("arith.addi %x, %one")


def _capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))


def command(*arguments, piped=b""):
    done = subprocess.run(
        [sys.executable, "-m", "mlir_prove", "check", "--format=json", "--timeout=100", *arguments],
        input=piped,
        capture_output=True,
        cwd=ROOT,
        preexec_fn=_capped,
    )
    said = (done.stdout + done.stderr).decode()
    assert "Traceback" not in said and "internal error" not in said, said
    return done.returncode, json.loads(done.stdout)


def write_pair(folder, before, after):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (("before.mlir", before), ("after.mlir", after)):
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / "before.mlir", folder / "after.mlir"


@pytest.fixture
def check(tmp_path):
    def checked(before, after, *flags):
        code, report = command(*write_pair(tmp_path, before, after), *flags)
        assert report["errors"] == []
        (result,) = report["results"]
        return code, result["verdict"], result["reason"]

    return checked


SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" ", "\t"),
    "accents": lambda text: (
        "// déjà vu, 日本語\n" + text.replace("{", 'attributes {by = "Zoë"} {', 1)
    ),
    "no final newline": lambda text: text + "// the end",
    "a path with spaces, é and $(x)": lambda text: text,
}


def test_files_as_people_save_them_get_the_same_verdicts(tmp_path):
    for name, saved in SAVINGS.items():
        write_pair(tmp_path / name / "proved", saved(DOUBLED), saved(SHIFTED))
        write_pair(tmp_path / name / "refuted", saved(DOUBLED), saved(INCREMENTED))
    code, report = command(tmp_path)
    assert (code, report["errors"]) == (1, [])
    assert sorted(result["before"] for result in report["results"]) == sorted(
        map(str, tmp_path.rglob("before.mlir"))
    )
    assert all(r["before"].endswith(f"/{r['verdict']}/before.mlir") for r in report["results"])


@pytest.mark.parametrize(("after", "verdict"), [(SHIFTED, "proved"), (INCREMENTED, "refuted")])
def test_standard_input(tmp_path, after, verdict):
    before, _ = write_pair(tmp_path, DOUBLED, "")
    _, report = command(before, "-", piped=("\ufeff" + after.replace("\n", "\r\n")).encode())
    assert [result["verdict"] for result in report["results"]] == [verdict]


def nested_regions(depth, innermost="%x"):
    opening = "".join(f"%r{n} = scf.if %c -> i32 {{\n" for n in range(depth))
    yielded = [innermost, *[f"%r{n}" for n in range(depth - 1, 0, -1)]]
    closing = "".join(f"scf.yield {y} : i32 }} else {{ scf.yield %x : i32 }}\n" for y in yielded)
    return function(f"{opening}{closing}return %r0 : i32", "(%x: i32, %c: i1) -> i32")


def multiplying(prefix, first, pattern):
    lines = [f"{prefix}a{n + 1} = {pattern.format(f'{prefix}a{n}')}" for n in range(60)]
    return "\n".join([f"{prefix}a0 = {first}", *lines, DOUBLED])


def with_attribute(text):
    return DOUBLED.replace("{", f"attributes {{a = {text}}} {{", 1)


REFUSALS = {
    "empty": (b"", "is empty"),
    "only comments": ("// nothing\n", "no operations"),
    "binary": (bytes(range(256)), "binary file"),
    "UTF-16": (DOUBLED.encode("utf-16"), "not UTF-8"),
    "Latin-1": (f"// é\n{DOUBLED}".encode("latin-1"), "not UTF-8"),
    "rank": (function("return", f"(%x: tensor<{'1x' * 100_000}f32>)"), "limit"),
    "width": (function("return", "(%x: i16000000)"), "limit"),
    "regions": (nested_regions(5000), "limit"),
    "brackets": (with_attribute("[" * 100_000 + "]" * 100_000), "limit"),
    "affine": (with_attribute(f"affine_map<(d) -> (d{' + d' * 100_000})>"), "limit"),
    "attribute aliases": (multiplying("#", "[1]", "[{0}, {0}]"), "limit"),
    "type aliases": (multiplying("!", "i32", "tuple<{0}, {0}>"), "limit"),
}


def test_bad_input_is_refused_with_its_cause_and_the_rest_is_checked(tmp_path):
    bytecode = subprocess.check_output([tool("mlir-opt-22"), "--emit-bytecode"], input=b"")
    refusals = REFUSALS | {"bytecode": (bytecode, "bytecode"), "size": (b"", "512 MiB")}
    for name, (content, _) in refusals.items():
        write_pair(tmp_path / name, content, DOUBLED)
    with (tmp_path / "size" / "before.mlir").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    write_pair(tmp_path / "sound", DOUBLED, SHIFTED)
    code, report = command(tmp_path)
    assert (code, [result["verdict"] for result in report["results"]]) == (2, ["proved"])
    messages = {error["file"].split("/")[-2]: error["message"] for error in report["errors"]}
    assert messages.keys() == refusals.keys()
    assert not {name: text for name, text in messages.items() if refusals[name][1] not in text}


def test_regions_nested_almost_to_the_limit(check):
    plain = function("return %x : i32", "(%x: i32, %c: i1) -> i32")
    assert check(nested_regions(60), plain)[:2] == (0, "proved")


def on_huge_tensors(expression):
    body = f"%y = {expression} : {HUGE}\nreturn %y : {HUGE}"
    return function(body, f"(%a: {HUGE}, %b: {HUGE}) -> {HUGE}")


def test_a_huge_tensor_is_reasoned_about_and_never_allocated(check):
    before = on_huge_tensors("arith.addf %a, %b")
    assert check(before, on_huge_tensors("arith.addf %b, %a"))[:2] == (0, "proved")
    code, verdict, reason = check(before, on_huge_tensors("arith.subf %a, %b"))
    assert (code, verdict) == (3, "unknown") and "more than 1 GiB" in reason


def test_a_huge_buffer_is_never_allocated(check):
    def stored(value):
        type_ = HUGE.replace("tensor", "memref")
        body = f"""%m = memref.alloc() : {type_}
            linalg.fill ins({value} : f32) outs(%m : {type_})
            return %m : {type_}"""
        return function(body, f"(%a: f32, %b: f32) -> {type_}")

    code, verdict, reason = check(stored("%a"), stored("%b"), "--engine=numpy")
    assert (code, verdict) == (3, "unknown") and "memory" not in reason


def calls(name, callee, times=1):
    lines = [f"%x{n + 1} = func.call @{callee}(%x{n}) : (i32) -> i32" for n in range(times)]
    text = function("\n".join([*lines, f"return %x{times} : i32"]), "(%x0: i32) -> i32", name)
    return text if name == "f" else text.replace("func.func", "func.func private")


@pytest.mark.parametrize(
    "endless",
    [calls("f", "f"), calls("f", "f", 2), calls("f", "g") + calls("g", "f")],
    ids=["direct", "twice", "mutual"],
)
def test_endless_recursion_gets_no_verdict(check, endless):
    for pair in ((endless, DOUBLED), (DOUBLED, endless)):
        code, verdict, reason = check(*pair)
        assert (code, verdict) == (3, "unknown") and "calls nest" in reason


def test_calls_that_multiply_end_at_the_time_limit(check):
    callees = "".join(calls(f"g{n}", f"g{n + 1}", 2) for n in range(60))
    last = INCREMENTED.replace("@f", "private @g60")
    before = calls("f", "g0") + callees + last
    assert check(before, DOUBLED, "--timeout=2")[:2] == (3, "unknown")


def chain(swapped=False, last="xori"):
    lines = []
    for n in range(20_000):
        op = last if n == 19_999 else ("addi", "xori")[n % 2]
        operands = f"%y, %x{n}" if swapped else f"%x{n}, %y"
        lines.append(f"%x{n + 1} = arith.{op} {operands} : i32")
    return function("\n".join([*lines, "return %x20000 : i32"]), "(%x0: i32, %y: i32) -> i32")


def test_twenty_thousand_chained_ops_are_proved(check):
    assert check(chain(), chain(swapped=True))[:2] == (0, "proved")


def test_twenty_thousand_chained_ops_are_refuted(check):
    assert check(chain(), chain(last="ori"))[:2] == (1, "refuted")
