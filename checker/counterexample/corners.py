"""Unusual inputs that a failure needs, each of which an `--assume` leaves out."""

from collections.abc import Callable

from mlir_prove.checker.search.findings import Difference

# Whether a short search under this assumption still refutes.
Search = Callable[[str], bool]

_CORNERS = {
    "no-poison": "a poison input",
    "no-alias": "overlapping arguments",
    "non-empty": "an empty extent",
}


def _broken_by(difference: Difference) -> set[str]:
    numbers = difference.valuation.numbers
    homes = [m.places[0].allocation.slot for m in difference.source.run.memory.shared.values()]
    breaks = {
        "no-poison": difference.valuation.has_poison,
        "no-alias": len({*homes}) < len(homes),
        "non-empty": any(key.part == "size" and not size for key, size in numbers.items()),
    }
    return {assumption for assumption, is_broken in breaks.items() if is_broken}


def needed(first: Difference, smallest: Difference, search: Search) -> str:
    """The end of the headline."""
    suspects = _broken_by(first) & _broken_by(smallest)
    needs = [name for name in _CORNERS if name in suspects and not search(name)]
    corners = " and ".join([f"{_CORNERS[name]} (see --assume {name})" for name in needs])
    return f"; found only with {corners}" if needs else ""
