"""Small inputs, and a way to run the checking commands on them."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "mlir_prove"]


def function(op="addi", name="f"):
    return (
        f"func.func @{name}(%a: i8, %b: i8) -> i8 {{\n"
        f"  %r = arith.{op} %a, %b : i8\n  return %r : i8\n}}\n"
    )


RIGHT, WRONG = function().replace("%a, %b :", "%b, %a :"), function("subi")


def local_cluster(workers):
    from distributed import LocalCluster

    private = {"host": "127.0.0.1", "dashboard_address": None}
    private["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, **private)


def case(folder, after, before=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "before.mlir").write_text(before or function())
    (folder / "after.mlir").write_text(after)
    return folder


def run(command, *arguments, format="json", **options):
    argv = [*COMMAND, command, "--timeout=60", f"--format={format}", *map(str, arguments)]
    done = subprocess.run(argv, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr
    if format == "json" and done.stdout:
        done.results, done.errors = (json.loads(done.stdout)[key] for key in ("results", "errors"))
        done.verdicts = [result["verdict"] for result in done.results]
    return done
