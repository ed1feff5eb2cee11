"""Prints the table of docs/performance.md. `python -m tests.benchmarks [ROW...]` runs some rows."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks import programs
from tests.environment import CORPUS, ROOT

PASSES = (
    "--linalg-fuse-elementwise-ops",
    "--canonicalize",
    "--one-shot-bufferize=bufferize-function-boundaries",
)
DECIDED = ("proved", "refuted", "invalid")


class Measured(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float

    @property
    def results(self):
        return json.loads(self.output)["results"]


def measure(*arguments):
    """Runs Python. The usage counts its worker processes too."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    started = time.monotonic()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=environment
    ) as child:
        output = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    seconds = time.monotonic() - started
    return Measured(output, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def check(*arguments):
    return measure("-m", "mlir_prove", "check", *arguments, "--format", "json", "-j", "1")


def probe(*arguments):
    return [float(n) for n in measure("-m", "tests.benchmarks.probes", *arguments).output.split()]


def rewritten(model, flag):
    command = ["mlir-opt-22", str(model), flag]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def peer(scratch):
    run = check(CORPUS / "peer")
    undecided = sum(result["verdict"] not in DECIDED for result in run.results)
    cases = [json.loads(file.read_text()) for file in CORPUS.glob("peer/*/case.json")]
    baseline = sum(case["peer_cpu_s"] for case in cases)
    figure = f"{run.cpu_seconds:.1f} CPU s (MLIR-TV {baseline:.0f}), {undecided} undecided"
    yield "peer", "12 CPU s, all decided", figure, run.cpu_seconds <= 12 and not undecided


def rewrites(scratch):
    run = check(CORPUS / "rewrites")
    by_case = {}
    for result in run.results:
        by_case[result["before"]] = by_case.get(result["before"], 0) + result["seconds"]
    median = 1000 * statistics.median(by_case.values())
    figure = f"median {median:.0f} ms, {run.cpu_seconds:.0f} CPU s"
    yield "rewrites", "median 50 ms, 150 CPU s", figure, median <= 50 and run.cpu_seconds <= 150


def startup(scratch):
    pair = ROOT / "examples/demo/before.mlir", ROOT / "examples/demo/right.mlir"
    runs = [
        (measure("-m", "mlir_prove", "check", *pair), measure("-c", "import z3, lark, attrs"))
        for _ in range(15)
    ]
    ours, bare = [
        statistics.median(run.seconds for run in side) for side in zip(*runs, strict=True)
    ]
    figure = f"{ours:.2f} s against {bare:.2f} s: {ours / bare:.1f} times"
    yield "one small pair", "2.5 times the imports", figure, ours <= 2.5 * bare


def models(scratch):
    for model in sorted(CORPUS.glob("models/*.mlir")):
        runs = []
        for flag in PASSES:
            (scratch / "after.mlir").write_text(rewritten(model, flag))
            runs.append(check(model, scratch / "after.mlir", "--timeout", "20"))
        verdicts = {result["verdict"] for run in runs for result in run.results}
        seconds, megabytes = max(r.seconds for r in runs), max(r.megabytes for r in runs)
        figure = f"{', '.join(sorted(verdicts))}; at most {seconds:.1f} s and {megabytes:.0f} MB"
        is_met = verdicts == {"proved"} and seconds <= 20 and megabytes <= 1024
        yield f"{model.stem}, 3 passes", "proved in 20 s, 1 GB", figure, is_met


def broken(scratch):
    model = CORPUS / "models/resnet18.mlir"
    for change, (text, line) in programs.broken_layers(rewritten(model, PASSES[0])).items():
        (scratch / "after.mlir").write_text(text)
        run = check(model, scratch / "after.mlir", "--timeout", "60")
        (result,) = run.results
        places = (result["counterexample"] or {}).get("locations", [])
        named = next((at["line"] for at in places if at["file"].endswith("after.mlir")), None)
        figure = f"{result['verdict']} in {run.seconds:.0f} s; line {line}, names {named}"
        # A changed `yield` is named by its op, two lines up.
        is_met = run.seconds <= 60 and named is not None and 0 <= line - named <= 2
        yield f"ResNet-18, wrong {change}", "refuted in 60 s, at the layer", figure, is_met


def extents(scratch):
    times = [1000 * probe("extent", size)[0] for size in ("10", 10**4, 10**8, "?")]
    figure = ", ".join(f"{ms:.1f}" for ms in times) + " ms"
    yield "extents 10, 10^4, 10^8, ?", "within a factor of 2", figure, max(times) <= 2 * min(times)


def chains(scratch):
    times, peaks = zip(*[probe("chain", length) for length in (100, 1000, 10000)], strict=True)
    growth = max(
        later / earlier for series in (times, peaks) for earlier, later in pairwise(series)
    )
    figure = ", ".join(f"{s:.2f} s {b / 2**20:.1f} MB" for s, b in zip(times, peaks, strict=True))
    yield "chains of 100, 1,000, 10,000", "13 times for 10", f"{figure}: {growth:.1f}", growth <= 13


def fallback(scratch):
    for kind, name in (("slices", "4096x4096 chain"), ("matmul", "1024^3 matmul")):
        seconds, peak, plain_seconds, plain_peak = probe("fallback", kind)
        slower, larger = seconds / plain_seconds, peak / plain_peak
        figure = f"{seconds:.2f} s: {slower:.1f} times the time, {larger:.1f} the memory"
        yield f"NumPy fallback, {name}", "3 times plain NumPy", figure, max(slower, larger) <= 3


def parsing(scratch):
    for kind, name, target in (("constants", "10 MB of constants", 1), ("ops", "1 MB of ops", 4)):
        (seconds,) = probe("parse", kind)
        yield f"parsing {name}", f"{target} s", f"{seconds:.2f} s", seconds < target


ROWS = (peer, rewrites, startup, models, broken, extents, chains, fallback, parsing)

if __name__ == "__main__":
    if not CORPUS.is_dir():
        sys.exit("the benchmark needs the corpus beside this checkout")
    print("| Work | Target | Measured | |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for rows in [row for row in ROWS if row.__name__ in sys.argv[1:] or not sys.argv[1:]]:
            for work, target, figure, is_met in rows(Path(folder)):
                print(
                    f"| {work} | {target} | {figure} | {'met' if is_met else 'MISSED'} |",
                    flush=True,
                )
