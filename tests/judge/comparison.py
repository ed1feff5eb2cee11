"""Whether runs of two versions contradict a verdict."""

import itertools
import math
import re
import signal

from mlir_prove.ir.floats import FORMATS
from tests.judge.notes import UNDEFINED, UNFINISHED, Note
from tests.judge.trees import names_in


def _has_few_trips(outcome, most):
    """A run that was cut short does not show how long its loops are."""
    is_whole = not outcome.signal and not outcome.notes & (UNDEFINED | UNFINISHED)
    return is_whole and outcome.facts["trips"][0] <= most


# For each assumption or limit, whether it leaves in an input with these outcomes.
_CONDITIONS = {
    r"no aliasing.*": lambda input, source, target: not input.has_aliasing,
    r"writable-arguments": lambda input, source, target: not input.has_read_only,
    r"identity-layout": lambda input, source, target: input.is_dense,
    r"float-reassociation": lambda input, source, target: input.is_plain,
    r"moderate-loop-bounds": lambda input, source, target: Note.LARGE_BOUNDS not in source.notes,
    r"moderate-affine-products": lambda input, source, target: Note.DOUBT not in target.notes,
    r"every call and print returns": lambda input, source, target: "exit" not in source.lines,
    r"at most (\d+) (?:trips|returns).*": lambda input, source, target, most: all(
        _has_few_trips(outcome, int(most)) for outcome in (source, target)
    ),
    # The runs have a wider one.
    r"32-bit-index": lambda input, source, target: False,
    r"no other thread.*": lambda input, source, target: True,
    # A source that is undefined, makes poison or shows fresh memory is left out anyway.
    r"source-poison|empty-results": lambda input, source, target: True,
    # A soft fault that no check finds may crash the compiled target.
    r"speculation": lambda input, source, target: not target.signal,
}


def conditions_of(result):
    return [*result["assumptions"], *result["limits"]]


def unknown_conditions(result):
    known = "|".join(_CONDITIONS)
    return [condition for condition in conditions_of(result) if not re.fullmatch(known, condition)]


def is_covered(result, input, source, target):
    """Whether the verdict speaks of this run."""
    return all(
        holds(input, source, target, *found.groups())
        for condition in conditions_of(result)
        for pattern, holds in _CONDITIONS.items()
        if (found := re.fullmatch(pattern, condition))
    )


def _read(line):
    """All NaNs are one value."""
    type, _, bits = line.partition(" ")
    if type in FORMATS and bits.lstrip("-").isdecimal():
        return f"{type} {FORMATS[type].decode(int(bits) % 2**64)!r}"
    return line.replace("-nan", "nan")


def _is_close(first, second):
    numbers = [re.findall(r"-?(?:inf|[\d.]+(?:e[-+]?\d+)?)", line) for line in (first, second)]
    if "nan" in first + second or len(numbers[0]) != len(numbers[1]):
        return True
    pairs = zip(*numbers, strict=True)
    return all(math.isclose(float(a), float(b), rel_tol=0.01, abs_tol=0.01) for a, b in pairs)


def _other_output(source, target, is_exact=True):
    if source.lines == target.lines:
        return None
    part = "calls or prints"
    for old, new in itertools.zip_longest(source.lines, target.lines, fillvalue="nothing"):
        old, new = _read(old), _read(new)
        if old != new and (is_exact or not _is_close(old, new)):
            return f"{part} differ", f"{old} became {new}"
        if old == "results" or (old == "memory" and part == "results"):
            part = {"results": "results", "memory": "buffers"}[old]
    return None


def _other_places(source, target, modules):
    # A clone may stand for what it copies, and a constant for another with the same contents.
    names = names_in(*modules)
    places, new_places = (outcome.facts.get("place", []) for outcome in (source, target))
    if "bufferization.clone" not in names and places != new_places:
        return "a result lies elsewhere", f"offsets {places} in the inputs became {new_places}"
    frees = zip(*[outcome.facts.get("frees", []) for outcome in (source, target)], strict=True)
    if any(old > new for old, new in frees) and "memref.get_global" not in names:
        return "a result cannot be freed", "its allocated pointer is wrong"
    addresses = zip(
        *[outcome.facts.get("address", []) for outcome in (source, target)], strict=True
    )
    for first, second in itertools.combinations(addresses, 2):
        if first[0] != second[0] and first[1] == second[1] and "memref.get_global" not in names:
            return "results share a buffer", "the source returns two"
    return None


def is_clean(run):
    return not run.signal and run.notes <= {Note.LARGE_BOUNDS}


def is_defined(first, second):
    """Whether the source, run in both ways, has one behaviour."""
    return is_clean(first) and is_clean(second) and not _other_output(first, second)


def difference(source, target, modules, is_exact=True):
    """The symptom and its details, if the target certainly does not refine the source."""
    if undefined := target.notes & UNDEFINED:
        return min(undefined).name.lower().replace("_", " "), "a check stops the target"
    if target.notes & UNFINISHED or target.signal == signal.SIGALRM:
        return None
    if target.signal:
        return "crash", f"the target dies of {signal.Signals(target.signal).name}"
    return _other_output(source, target, is_exact) or _other_places(source, target, modules)
