"""Lowering small functions with `mlir-opt`, editing the result, and checking it in this process."""

import re
from functools import cache

from mlir_prove.checker.modules import Text, plan, run_task
from mlir_prove.checker.options import Options
from tests.checker.proof.real_passes import rewritten

TO_LOOPS = "--convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf"
TO_LLVM = f"{TO_LOOPS} --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts"


def with_options(memref="", func="", every=""):
    """The same, by the pass for each dialect."""
    options = {
        "finalize-memref": memref,
        "convert-arith": "",
        "convert-cf": "",
        "convert-func": func,
    }
    passes = [f"--{name}-to-llvm={own or every}".rstrip("=") for name, own in options.items()]
    return " ".join([TO_LOOPS, *passes, "--reconcile-unrealized-casts"])


@cache
def lowered(text, passes=TO_LLVM):
    """A `+` parts the options of one pass."""
    return rewritten(
        text, "--mlir-disable-threading", *[p.replace("+", " ") for p in passes.split()]
    )


def edited(text, pattern, replacement):
    """At the last match."""
    *_, last = re.finditer(pattern, text)
    return text[: last.start()] + last.expand(replacement) + text[last.end() :]


def checked(before, after, function="f", **options):
    (task,) = plan(Text(before, "before"), Text(after, "after"), function)
    return run_task(task, Options(timeout=8, **options))


def assert_verdict(result, expected):
    """As in `proved, no-alias` or `refuted: words of the reason`. A proof names all it assumes."""
    names, _, words = expected.partition(": ")
    verdict, *assumptions = names.split(", ")
    assert result.verdict.value == verdict, (result.verdict, result.reason, result.limits)
    assert words in (said := f"{result.reason} {result.limits}"), said
    assert verdict != "proved" or sorted(result.assumptions) == assumptions, result.assumptions
