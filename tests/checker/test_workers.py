import os
import signal
import threading
import time

from mlir_prove.checker.batch import cluster
from mlir_prove.checker.batch.checks import Comparison, Settings
from mlir_prove.checker.batch.jobs import Ledger, Lost
from mlir_prove.checker.batch.pool import run_each
from mlir_prove.checker.modules import Text
from mlir_prove.checker.options import Options
from tests.checker.specs.spec_files import PUT_BACK, saved
from tests.checker.suites import RIGHT, WRONG, case, function, local_cluster, run

PLUGIN = """
import os, signal, time
from mlir_prove.checker import functions
real = functions.check_function
def check(source, target, options):
    if source.function.string("sym_name") == "g":
        {}
    return real(source, target, options)
functions.check_function = check
"""


def sabotaged(folder, statement, *flags):
    both = function() + function(name="g")
    (folder / "plugin.py").write_text(PLUGIN.format(statement))
    return run("check", case(folder, both, both), "-j1", "--plugin", folder / "plugin.py", *flags)


def test_a_crash_or_an_exception_costs_one_call():
    calls = [lambda: 1, lambda: os.kill(os.getpid(), signal.SIGKILL), lambda: 1 // 0, lambda: 4]
    first, killed, raised, last = run_each(calls, 60, 2)
    assert (first, last) == (1, 4)
    assert "crashed" in killed.reason and "ZeroDivisionError" in raised.reason


def test_a_hang_is_cut_short():
    asleep, busy = run_each([lambda: time.sleep(600), lambda: sum(range(10**12))], 0.1)
    assert isinstance(asleep, Lost) and "watchdog" in asleep.reason and "hung" in asleep.reason
    assert "watchdog" in busy.reason


def test_what_the_watchdog_stops_is_unknown_and_is_not_cached(tmp_path):
    busy = f"os.path.exists({str(tmp_path / 'calm')!r}) or sum(range(10**12))"
    flags = "--timeout=0.5", "--function=g", "--cache", tmp_path / "cache"
    done = sabotaged(tmp_path, busy, *flags)
    assert (done.returncode, done.verdicts) == (3, ["unknown"])
    assert "watchdog" in done.results[0]["reason"]
    (tmp_path / "calm").touch()
    assert sabotaged(tmp_path, busy, *flags).verdicts == ["proved"]


def test_the_memory_cap_costs_one_unknown(tmp_path):
    done = sabotaged(tmp_path, "bytearray(2 << 30)", "--memory=1024")
    assert done.verdicts == ["proved", "unknown"] and "memory" in done.results[1]["reason"]


def test_an_interrupt_prints_what_is_known(tmp_path):
    done = sabotaged(tmp_path, "os.kill(os.getppid(), signal.SIGTERM); time.sleep(600)")
    assert (done.returncode, done.verdicts) == (130, ["proved"])


def test_a_cluster_finishes_though_a_worker_is_killed():
    settings, before = Settings(Options(timeout=60)), Text(function(), "before")
    ledger = Ledger([Comparison(before, Text(t, "after"), settings) for t in [RIGHT, WRONG] * 3])
    killed = threading.Event()
    with local_cluster(workers=2) as local:

        def kill_one():
            if ledger.finished and not killed.is_set():
                os.kill(local.workers[0].pid, signal.SIGKILL)
                killed.set()

        cluster.work_through(ledger, local.scheduler_address, kill_one)
    assert killed.is_set()
    assert [result.verdict for (result,) in ledger.findings()] == ["proved", "refuted"] * 3


def test_the_scheduler_flag_sends_pairs_and_specs_to_the_cluster(tmp_path):
    case(tmp_path / "a", RIGHT)
    case(tmp_path / "b", WRONG)
    rule = saved(tmp_path, PUT_BACK)
    with local_cluster(workers=1) as local:
        flag = f"--scheduler={local.scheduler_address}"
        pairs = run("check", tmp_path, flag)
        tasks_for_pairs = local.scheduler.n_tasks
        specs = run("spec", rule, flag)
        assert 0 < tasks_for_pairs < local.scheduler.n_tasks
    assert (pairs.returncode, pairs.verdicts) == (1, ["proved", "refuted"])
    assert (specs.returncode, specs.verdicts) == (1, ["refuted"])
