"""How a tool numbers the kinds of `memref.atomic_rmw`, which differs between releases."""

import re
from functools import cache

from mlir_prove.checker.drivers.tool import Tool
from mlir_prove.ir.syntax.clauses import ATOMIC_KIND

_PROBE = """
func.func @{kind}(%m: memref<{type}>, %v: {type}) {{
  %r = memref.atomic_rmw {kind} %v, %m[] : ({type}, memref<{type}>) -> {type}
  return
}}
"""
_NUMBER = re.compile(r"\bkind = ([0-9]+)")
_NAME = re.compile(r'\bsym_name = "(\w+)"')
_SEPARATOR = "// -----"


@cache
def atomic_kinds_of(tool: Tool) -> tuple[str, ...]:
    """The kinds by their numbers, or none if the tool lacks the op. A kind that we lack is `""`."""
    probes = [
        _PROBE.format(kind=kind, type="f32" if kind.endswith("f") else "i32")
        for kind in (*ATOMIC_KIND.attributes, *ATOMIC_KIND.enum.old_cases)
    ]
    flags = "--split-input-file", "--mlir-print-op-generic"
    # The tool refuses the kinds that it lacks, and prints the rest.
    printed = tool.completed(flags, _SEPARATOR.join(probes), may_fail=True).stdout
    kinds = {
        int(number[1]): name[1]
        for part in printed.split(_SEPARATOR)
        if (number := _NUMBER.search(part)) and (name := _NAME.search(part))
    }
    return tuple(kinds.get(number, "") for number in range(max(kinds, default=-1) + 1))
