"""Plants bugs in the trusted code, one at a time, and counts those that the tests catch."""

import json
import os
import re
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from random import Random

from tests.environment import CORPUS, ROOT
from tests.planted.bugs import drawn, planted

_HERE = Path(__file__).parent
# Drawn beyond the number that is asked for, to take the place of harmless ones.
_SPARE = 0.4


def _sample(folder, seed, count):
    """Only those of the folder's first run, since its trace knows nothing of newer code."""
    bugs, file = drawn(ROOT, seed, count), folder / "traced.txt"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(bug.name for bug in bugs))
    return [bug for bug in bugs if bug.name in file.read_text().split()]


def _copy(folder, bugs):
    """The checkout with every bug in it, each behind its switch."""
    tree = folder / "checkout"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(ROOT, tree, symlinks=True, ignore=shutil.ignore_patterns(".venv*", ".*_cache"))
    links = {tree / ".venv-tosa": ROOT / ".venv-tosa", folder / "shared": CORPUS.parent}
    for link, target in links.items():
        link.unlink(missing_ok=True)
        link.symlink_to(target)
    for name in {bug.file for bug in bugs}:
        own = [bug for bug in bugs if bug.file == name]
        (tree / name).write_text(planted((ROOT / name).read_text(), own))
    shutil.copy(_HERE / "switch.py", tree / "src/mlir_prove")
    with (tree / "src/mlir_prove/__init__.py").open("a") as file:
        file.write("import mlir_prove.switch\n")
    return tree


def _pytest(tree, plugin, arguments, **variables):
    command = [sys.executable, "-m", "pytest", "--quiet", "-p", f"tests.planted.{plugin}"]
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    with (tree.parent / f"{plugin}.txt").open("w") as output:
        subprocess.run([*command, *arguments], cwd=tree, env=environment, stdout=output)


def _traced(log):
    """The time of each test that passes, and those that reach each bug. An import is `None`."""
    seconds, reached = {}, defaultdict(set)
    for word, _, rest in (line.partition(" ") for line in log.read_text().splitlines()):
        if word == "passed":
            seconds.update([json.loads(rest)])
        else:
            reached[word].add(json.loads(rest) if rest else None)
    return seconds, reached


def _chosen(reached, seconds, limit):
    """As many as fit, and their time. Quick ones come early, and so does one of each file."""
    tests = sorted(seconds.keys() if None in reached else seconds.keys() & reached)
    random, by_file, ranks = Random(0), defaultdict(float), {}
    for test in sorted(tests, key=lambda test: (seconds[test] + 0.02) * random.uniform(1, 3)):
        file = test.partition("::")[0]
        by_file[file] = ranks[test] = by_file[file] + seconds[test] + 0.01
    tests.sort(key=ranks.get)
    totals = [total for total in accumulate(seconds[test] for test in tests) if total <= limit]
    count = max(len(totals), 1)
    return tests[:count], sum(seconds[test] for test in tests[:count])


def _outcomes(folder):
    """For each bug that was tried, the test that caught it or `None`."""
    (file := folder / "outcomes.jsonl").touch()
    return dict(json.loads(line) for line in file.read_text().splitlines())


def _try(tree, bugs, log, limit):
    seconds, reached = _traced(log)
    seconds = {t: time for t, time in seconds.items() if (tree / t.partition("::")[0]).exists()}
    # A bug that acts while modules are imported needs an interpreter of its own.
    early = [bug.name for bug in bugs if None in reached[bug.name]]
    later = [bug.name for bug in bugs if bug.name not in early]
    for first, names in [("", later), *[(name, [name]) for name in early]]:
        plan = {name: _chosen(reached[name], seconds, limit) for name in names}
        (file := tree.parent / "plan.json").write_text(json.dumps(plan))
        files = sorted({test.partition("::")[0] for tests, _ in plan.values() for test in tests})
        if names:
            _pytest(tree, "trying", files, PLANTED_PLAN=file, PLANTED_BUG=first)
        if first and first not in _outcomes(tree.parent):
            with (tree.parent / "outcomes.jsonl").open("a") as outcomes:
                outcomes.write(json.dumps([first, "import"]) + "\n")


def main():
    parser = ArgumentParser(prog="python -m tests.planted", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="outside the checkout; a run goes on from what it holds")
    add("--bugs", type=int, default=100, help="how many (100)")
    add("--seed", type=int, default=0, help="which bugs (0)")
    add("--seconds", type=float, default=30, help="of tests for each bug (30)")
    add("--trace", nargs="+", default=[], metavar="TEST", help="new tests; retries the survivors")
    options = parser.parse_args()
    folder, log = options.folder.resolve(), options.folder.resolve() / "trace.log"
    if folder.is_relative_to(ROOT):
        parser.error(f"{folder} is inside the checkout, which is copied there")
    bugs = _sample(folder, options.seed, round(options.bugs * (1 + _SPARE)))
    tree = _copy(folder, bugs)
    if options.trace or not log.exists():
        workers = [] if options.trace else ["--numprocesses=auto", "--dist=worksteal"]
        _pytest(tree, "tracing", [*workers, *options.trace], PLANTED_LOG=log)
    harmless = re.findall(r"^\w+", (_HERE / "harmless.txt").read_text(), re.MULTILINE)
    bugs = [bug for bug in bugs if bug.name not in harmless][: options.bugs]
    known = _outcomes(folder)
    left = [b for b in bugs if b.name not in known or (options.trace and not known[b.name])]
    _try(tree, left, log, options.seconds)
    outcomes = _outcomes(folder)
    survivors = [bug for bug in bugs if not outcomes.get(bug.name)]
    print(*survivors, f"{len(bugs) - len(survivors)} of {len(bugs)} bugs were caught", sep="\n")


if __name__ == "__main__":
    main()
