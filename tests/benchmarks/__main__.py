"""Prints the table of docs/performance.md. `python -m tests.benchmarks [ROW...]` runs some rows."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks import planted, programs
from tests.environment import CORPUS, ROOT

PASSES = (
    "--linalg-fuse-elementwise-ops",
    "--canonicalize",
    "--one-shot-bufferize=bufferize-function-boundaries",
)
DECIDED = ("proved", "refuted", "invalid")
# What commit 7783afb takes for the same work, on the machine of docs/performance.md.
BASELINES = {
    "functions": "2.3, 61",
    "failures": "2.8 CPU s 9 MB, 7.7 CPU s 82 MB",
    "inserts": "7.7",
    "places": "49% within two lines, 19% undecided",
    "broken": "45 to 63 s",
    "weights": "unknown, in 20 times their size",
    "nest": "unknown after 60 s at 100x100",
    "peer": "10 times",
    "startup": "2.2",
}


class Measured(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float

    @property
    def results(self):
        return _results(self.output)


@lru_cache(maxsize=1)
def _results(output):
    return json.loads(output)["results"]


def measure(*arguments, stderr=None):
    """Runs Python. The usage counts its worker processes too."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    started = time.monotonic()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=stderr, text=True, cwd=ROOT, env=environment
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
    figure = f"{run.cpu_seconds:.1f} CPU s, {undecided} undecided: {baseline / run.cpu_seconds:.0f}"
    figure += f" times as fast as MLIR-TV's {baseline:.0f} (7783afb {BASELINES['peer']})"
    yield "peer", figure


def rewrites(scratch):
    run = check(CORPUS / "rewrites")
    by_case = {}
    for result in run.results:
        by_case[result["before"]] = by_case.get(result["before"], 0) + result["seconds"]
    median = 1000 * statistics.median(by_case.values())
    figure = f"median {median:.0f} ms, {run.cpu_seconds:.0f} CPU s"
    yield "rewrites", figure


def startup(scratch):
    pair = ROOT / "examples/demo/before.mlir", ROOT / "examples/demo/right.mlir"
    runs = [
        (measure("-m", "mlir_prove", "check", *pair), measure("-c", "import z3, lark, attrs"))
        for _ in range(15)
    ]
    ours, bare = [
        statistics.median(run.cpu_seconds for run in side) for side in zip(*runs, strict=True)
    ]
    figure = f"{ours:.2f} CPU s against {bare:.2f}: {ours / bare:.1f} times"
    figure += f" (7783afb {BASELINES['startup']})"
    yield "one small pair, against the bare imports", figure


def models(scratch):
    for model in sorted(CORPUS.glob("models/*.mlir")):
        runs = []
        for flag in PASSES:
            (scratch / "after.mlir").write_text(rewritten(model, flag))
            runs.append(check(model, scratch / "after.mlir", "--timeout", "20"))
        verdicts = {result["verdict"] for run in runs for result in run.results}
        seconds, megabytes = max(r.cpu_seconds for r in runs), max(r.megabytes for r in runs)
        figure = (
            f"{', '.join(sorted(verdicts))}; at most {seconds:.1f} CPU s and {megabytes:.0f} MB"
        )
        yield f"{model.stem}, 3 passes", figure


def broken(scratch):
    model = CORPUS / "models/resnet18.mlir"
    for change, (text, line) in programs.broken_layers(rewritten(model, PASSES[0])).items():
        (scratch / "after.mlir").write_text(text)
        run = check(model, scratch / "after.mlir")
        (result,) = run.results
        places = (result["counterexample"] or {}).get("locations", [])
        named = next((at["line"] for at in places if at["file"].endswith("after.mlir")), None)
        place = "no line" if named is None else f"line {named}"
        figure = f"{result['verdict']} in {run.cpu_seconds:.1f} CPU s; points at {place}"
        figure += f" (7783afb {BASELINES['broken']})"
        yield f"ResNet-18, wrong {change} in line {line}", figure


def weights(scratch):
    plain, heavy = CORPUS / "models/resnet18.mlir", scratch / "weights.mlir"
    subprocess.run([sys.executable, CORPUS.parent / "faults/with_weights.py", heavy], check=True)
    runs = {"check": [], "opt": []}
    for model in (plain, heavy):
        after = scratch / "after.mlir"
        subprocess.run(["mlir-opt-22", model, PASSES[0], "-o", after], check=True)
        runs["check"].append(check(model, after))
        flags = "--tool", "mlir-opt-22", "--format", "json", "-j", "1", "--", PASSES[0]
        runs["opt"].append(measure("-m", "mlir_prove", "opt", model, *flags))
    for command, (without, run) in runs.items():
        verdicts = ", ".join(sorted({result["verdict"] for result in run.results}))
        figure = f"{verdicts} in {run.cpu_seconds:.1f} CPU s and {run.megabytes:.0f} MB, against"
        figure += f" {without.cpu_seconds:.1f} and {without.megabytes:.0f} without them"
        figure += f" (7783afb {BASELINES['weights']})"
        yield f"ResNet-18 with 45 MB of weights, `{command}`", figure


def places(scratch):
    faults = {}
    for after in sorted(CORPUS.glob("rewrites/*/after.mlir")):
        text, folder = after.read_text(), scratch / "planted" / after.parent.name
        if text.count("\n") >= 40 and (fault := planted.planted(text, f"0 {folder.name}")):
            folder.mkdir(parents=True)
            shutil.copy(after.with_name("before.mlir"), folder)
            (folder / "after.mlir").write_text(fault.text)
            faults[str(folder / "after.mlir")] = fault
    run, outcomes = check(scratch / "planted"), Counter()
    for file, fault in faults.items():
        outcomes[planted.outcome(fault, [r for r in run.results if r["after"] == file])] += 1
    reports = outcomes["found"] + outcomes["missed"]
    figure = f"{outcomes['found']} of {reports} reports show the line, {outcomes['undecided']} stay"
    figure += f" undecided and {outcomes['harmless']} are harmless; {run.cpu_seconds:.0f} CPU s"
    yield f"{len(faults)} planted faults", f"{figure} (7783afb {BASELINES['places']})"


def extents(scratch):
    times = [1000 * probe("extent", size)[0] for size in ("10", 10**4, 10**8, "?")]
    figure = ", ".join(f"{ms:.1f}" for ms in times) + " ms"
    yield "extents 10, 10^4, 10^8, ?", figure


def chains(scratch):
    times, peaks = zip(*[probe("chain", length) for length in (100, 1000, 10000)], strict=True)
    figure = ", ".join(f"{s:.2f} s {b / 2**20:.1f} MB" for s, b in zip(times, peaks, strict=True))
    yield "chains of 100, 1,000, 10,000", figure


def fallback(scratch):
    for kind, name in (("slices", "4096x4096 chain"), ("matmul", "1024^3 matmul")):
        seconds, peak, plain_seconds, plain_peak = probe("fallback", kind)
        slower, larger = seconds / plain_seconds, peak / plain_peak
        figure = f"{seconds:.2f} s: {slower:.1f} times the time, {larger:.1f} the memory"
        yield f"NumPy fallback, {name}", figure


def nests(scratch):
    (rate,) = probe("nest", 1000)
    yield (
        "concrete run of a 1000x1000 nest with no closed form",
        f"{rate / 1e6:.1f} M trips a second",
    )
    pair = scratch / "before.mlir", scratch / "after.mlir"
    for file, is_interchanged in zip(pair, (False, True), strict=True):
        file.write_text(programs.smear(256, is_interchanged))
    run = check(*pair)
    yield (
        "that nest at 256x256, interchanged",
        f"{run.results[0]['verdict']} in {run.cpu_seconds:.1f} CPU s (7783afb {BASELINES['nest']})",
    )


def parsing(scratch):
    for kind, name in (("constants", "10 MB of constants"), ("ops", "1 MB of ops")):
        (seconds,) = probe("parse", kind)
        yield f"parsing {name}", f"{seconds:.2f} s"


def pair_of(scratch, before, after):
    pair = scratch / "before.mlir", scratch / "after.mlir"
    for file, text in zip(pair, (before, after), strict=True):
        file.write_text(text)
    return pair


def functions(scratch):
    runs = []
    for count in (300, 3000):
        pair = pair_of(scratch, programs.functions(count, False), programs.functions(count, True))
        runs.append(check(*pair, "--cache", scratch / f"cache-{count}"))
        assert [result["verdict"] for result in runs[-1].results] == ["proved"] * count
    figure = ", ".join(f"{run.cpu_seconds:.1f}" for run in runs)
    yield "300, 3,000 functions, cold cache", f"{figure} CPU s (7783afb {BASELINES['functions']})"


def failures(scratch):
    (tool := scratch / "faulty-opt").write_text(programs.FAULTY_TOOL)
    tool.chmod(0o755)
    figures = []
    for count in (100, 300, 1000):
        (file := scratch / "many.mlir").write_text(programs.functions(count, False))
        flags = "--tool", tool, "--format", "json", "-j", "1", "--", "--cse"
        run = measure("-m", "mlir_prove", "opt", file, *flags, stderr=subprocess.DEVNULL)
        assert sum(result["verdict"] == "refuted" for result in run.results) == count
        figures.append(f"{run.cpu_seconds:.1f} CPU s {len(run.output) / 1e6:.1f} MB")
    figure = f"{', '.join(figures)} (7783afb, the first two: {BASELINES['failures']})"
    yield "JSON of 100, 300, 1,000 failures of one pass", figure


def inserts(scratch):
    run = check(*pair_of(scratch, programs.inserts(100, False), programs.inserts(100, True)))
    figure = f"{run.results[0]['verdict']} in {run.cpu_seconds:.1f} CPU s"
    yield "100 chained inserts", f"{figure} (7783afb {BASELINES['inserts']})"
    times = [probe("destinations", count)[0] for count in (100, 1000, 10000)]
    figure = ", ".join(f"{seconds:.2f}" for seconds in times) + " CPU s"
    yield "destinations of 100, 1,000, 10,000 chained inserts", figure


def budget(scratch):
    ratios = sorted(probe("work", CORPUS / "rewrites"))
    figure = f"median {statistics.median(ratios):.1f}, from {ratios[0]:.1f} to {ratios[-1]:.1f}"
    yield f"CPU seconds for a second of budget, {len(ratios)} functions", figure


ROWS = (peer, rewrites, budget, startup, models, broken, extents, chains, fallback, nests, parsing)
ROWS += (functions, failures, inserts, weights, places)

if __name__ == "__main__":
    if not CORPUS.is_dir():
        sys.exit("the benchmark needs the corpus beside this checkout")
    print("| Work | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for rows in [row for row in ROWS if row.__name__ in sys.argv[1:] or not sys.argv[1:]]:
            for work, figure in rows(Path(folder)):
                print(f"| {work} | {figure} |", flush=True)
