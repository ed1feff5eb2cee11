"""Single measurements, each run in a process of its own: `probes.py NAME ARGUMENT...`."""

import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path

from tests.benchmarks import programs


def cpu_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def prove(before, after):
    from mlir_prove.checker import check

    (result,) = check(before, after, timeout=600)
    assert result.verdict == "proved", result


def work(folder):
    """Processor time over counted work, for each function that takes a quarter of a second."""
    from mlir_prove.checker.modules import Text, plan, run_task
    from mlir_prove.checker.options import Options
    from mlir_prove.semantics.budget import METER, SECOND

    for before in sorted(Path(folder).glob("*/before.mlir")):
        for task in plan(Text.read(before), Text.read(before.with_name("after.mlir"))):
            start, seconds = METER.spent, cpu_seconds(partial(run_task, task, Options()))
            if (counted := (METER.spent - start) / SECOND) > 0.25:
                yield seconds / counted


def extent(size):
    pair = programs.concat(size, False), programs.concat(size, True)
    return (min(cpu_seconds(lambda: prove(*pair)) for _ in range(15)),)


def chain(length):
    prove(programs.chain(4, False), programs.chain(4, True))
    pair = programs.chain(int(length), False), programs.chain(int(length), True)
    seconds = min(cpu_seconds(lambda: prove(*pair)) for _ in range(3))
    return seconds, peak_bytes(lambda: prove(*pair))


def destinations(count):
    """The prediction alone, for both sides."""
    from mlir_prove.checker.destinations.promises import Promises
    from mlir_prove.checker.modules import tasks
    from mlir_prove.checker.pair import readings
    from mlir_prove.ir.syntax import parse

    sys.setrecursionlimit(10**6)
    (task,) = tasks(*[parse(programs.inserts(int(count), side)) for side in (False, True)])
    (pair,) = readings(task.source, task.target)
    return (min(cpu_seconds(lambda: Promises(pair)) for _ in range(3)),)


def parse(kind):
    from mlir_prove.ir.syntax import parse

    text = programs.constants(10**7) if kind == "constants" else programs.ops(10**6)
    return (cpu_seconds(lambda: parse(text)),)


def fallback(kind):
    """Our time and memory, then plain NumPy's. The inputs are not counted."""
    import numpy as np

    from mlir_prove.checker.modules import tasks
    from mlir_prove.checker.options import Options
    from mlir_prove.checker.pair import readings
    from mlir_prove.checker.search.replay import Replayer
    from mlir_prove.ir.syntax import parse
    from mlir_prove.semantics.budget import Budget
    from mlir_prove.semantics.replay.valuation import Cells, Valuation
    from mlir_prove.semantics.smt.solver import Solver
    from mlir_prove.semantics.terms.input_keys import InputKey

    size = 1024 if kind == "matmul" else 4096
    a, b, c = np.random.default_rng(0).standard_normal((3, size, size), np.float32)

    def plain():
        if kind != "matmul":
            return (np.concatenate([a[::2], b[2048:]]) + a) * b - a
        total = c
        for k in range(size):
            total = total + a[:, k, None] * b[k]
        return total

    module = parse(programs.MATMUL if kind == "matmul" else programs.SLICE_CHAIN)
    (task,) = tasks(module, module)
    replayer = Replayer(readings(task.source, task.target)[0], Options(), Solver())

    def ours():
        valuation = Valuation(
            cells={InputKey(f"%{n}"): Cells(x) for n, x in zip("abc", (a, b, c), strict=True)}
        )
        return replayer.run("source", valuation, Budget(600))

    outcome = ours()
    (result,) = outcome.results
    assert (outcome.run.whole(result.element.term, result) == plain()).all()
    times = [min(cpu_seconds(work) for _ in range(3)) for work in (ours, plain)]
    return times[0], peak_bytes(ours), times[1], peak_bytes(plain)


def nest(size):
    """Trips of a concrete run in a second."""
    from mlir_prove.checker.search.draw import valuation_of
    from mlir_prove.checker.search.models import Model
    from tests.semantics.concretely import outcome_of, program_of

    program, valuation = program_of(programs.smear(int(size))), valuation_of(Model(), "any", 0)
    seconds = min(
        cpu_seconds(lambda: outcome_of(program, valuation, summarises=True)) for _ in range(3)
    )
    return (int(size) ** 2 / seconds,)


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](*sys.argv[2:]))
