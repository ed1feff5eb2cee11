"""One fault planted in the text of a function, to see whether a report points at it."""

import random
import re
from typing import NamedTuple

OTHER_OP = {
    **{f"arith.{a}": f"arith.{b}" for a, b in re.findall(r"(\w+):(\w+)", """
        addf:subf subf:addf mulf:addf divf:mulf maximumf:minimumf minimumf:maximumf
        maxnumf:minnumf addi:subi subi:addi muli:addi maxsi:minsi minsi:maxsi andi:ori ori:andi
        xori:ori extsi:extui extui:extsi sitofp:uitofp divsi:remsi remsi:divsi floordivsi:remsi
        divui:remui remui:divui shli:shrui""")},
    **{"math.exp": "math.exp2", "math.log": "math.log2", "math.rsqrt": "math.sqrt"},
    **{"math.sqrt": "math.rsqrt", "math.tanh": "math.atan", "math.absf": "math.floor"},
}  # fmt: skip

# The part of a loop's line that holds its first bound or step.
LOOP_PARTS = {
    "lower bound": r"\.for %\w+ = ([%\w#]+)|scf\.(?:parallel|forall) \(.*?\) = \(([%\w#]+)",
    "upper bound": r"\.for .*? to ([%\w#]+) |\.(?:parallel|forall) .*? (?:to|in) \(([%\w#]+)",
    "step": r"(?:scf|affine)\.(?:for|forall|parallel) .*? step \(?([%\w#]+)",
}
# What a number becomes, and the op and constant that do the same to a value.
CHANGES = {
    "lower bound": (lambda n: n + 1, "addi", 1),
    "upper bound": (lambda n: n - 1, "subi", 1),
    "step": (lambda n: 2 * n, "muli", 2),
}


class Planted(NamedTuple):
    """A place counts if it is on one of `lines`: the changed one, or those around a dropped one."""

    kind: str
    text: str
    lines: tuple[int, ...]


def planted(text, seed):
    """First a kind of fault is drawn, among those that the text allows, and then its line."""
    chance, lines = random.Random(seed), text.splitlines()
    kinds = {"op": _ops, "bound": _bounds, "step": _steps, "dropped": _dropped}
    sites = {kind: list(find(lines)) for kind, find in kinds.items()}
    possible = [kind for kind in kinds if sites[kind]]
    if not possible:
        return None
    kind = chance.choice(possible)
    changed, places = chance.choice(sites[kind])
    return Planted(kind, "\n".join(changed) + "\n", places)


def outcome(fault, results):
    """`results` are those of the changed file, as JSON."""
    reports = [result["counterexample"] for result in results if result["verdict"] == "refuted"]
    shown = [at for report in reports[:1] for at in report["locations"][:3]]
    if any(at["file"].endswith("after.mlir") and at["line"] in fault.lines for at in shown):
        return "found"
    if reports:
        return "missed"
    is_harmless = {result["verdict"] for result in results} <= {"proved", "vacuous"}
    return "harmless" if is_harmless else "undecided"


def _with(lines, number, line):
    return [*lines[:number], line, *lines[number + 1 :]], (number + 1,)


def _ops(lines):
    for number, line in enumerate(lines):
        name = re.search(r"= ((?:arith|math)\.\w+)", line)
        if name and name[1] in OTHER_OP:
            plain = re.sub(r" overflow<.*?>| exact", "", line)
            yield _with(lines, number, plain.replace(name[1], OTHER_OP[name[1]], 1))


def _bounds(lines):
    yield from _loops(lines, "lower bound")
    yield from _loops(lines, "upper bound")


def _steps(lines):
    yield from _loops(lines, "step")


def _loops(lines, part):
    """A new value is defined on the function's first line, or else at the end of the last one."""
    change, op, amount = CHANGES[part]
    constants = dict(re.findall(r"(%\w+) = arith.constant (\d+) : index", "\n".join(lines)))
    for number, line in enumerate(lines):
        found = re.search(LOOP_PARTS[part], line)
        if not found or re.search(r": i\d+ \{$", line):
            continue
        (start, end), old = found.span(found.lastindex), found[found.lastindex]
        new = str(change(int(old))) if old.isdigit() else "%planted"
        changed, places = _with(lines, number, line[:start] + new + line[end:])
        head = max(n for n in range(number) if "func.func" in lines[n])
        if old in constants and lines[number - 1 : number] and _is_unique(old, lines):
            changed[head] += f" %planted = arith.constant {change(int(constants[old]))} : index"
        elif old.startswith("%"):
            changed[head] += f" %amount = arith.constant {amount} : index"
            changed[number - 1] += f" %planted = arith.{op} {old}, %amount : index"
        elif not old.isdigit():
            continue
        yield changed, places


def _is_unique(name, lines):
    return len({line.strip() for line in lines if f"{name} = " in line}) == 1


def _dropped(lines):
    for number, line in enumerate(lines):
        if not re.search(r"(linalg\.fill|linalg\.copy|memref\.copy) ", line):
            continue
        rest = lines[number + 1 :]
        if result := re.match(r"(\s*)(%\w+) = .*outs\((%[\w#]+)", line):
            indent, name, destination = result.groups()
            end = next(n for n, later in enumerate(rest) if not later.startswith(indent))
            used = [re.sub(rf"{name}\b", destination, later) for later in rest[:end]]
            rest = [*used, *rest[end:]]
        yield [*lines[:number], *rest], (number, number + 1)
