"""Mutations of a program's text: numbers, shapes, types, attributes and the names of ops.

Text treats all dialects alike. What a change makes of it need not be valid.
"""

import re
from collections.abc import Callable
from random import Random

_NUMBER = re.compile(r"(?<![\w%#^@.<-])-?\d+(?![\w.])")
_FLOAT = re.compile(r"(?<![\w%.])-?\d+\.\d*(?:[eE][-+]?\d+)?")
_EXTENT = re.compile(r"(?<=[<x])(?:\d+|\?)(?=x)")
_LIST = re.compile(r"\[[^][]+,[^][]+\]|(?<=-> )\([^()]+,[^()]+\)")
_FLAGLESS = re.compile(r"arith\.(?:addi|subi|muli|shli) %[\w#]+, %[\w#]+(?= :)")
_EDGES = (0, 0, 1, 1, -1, 2, 3, 127, -128, 2**31 - 1, -(2**31))
_FLOATS = ("0.0", "-0.0", "1.0", "-1.0", "0.5", "2.0", "-2.5", "6.0e4")
_ELEMENTS = ("i1 i8 i8 i16 i32 i64", "f16 bf16 f32 f64")
# Any word of a line can stand where another does.
_SIBLINGS = """
    addi subi muli andi ori xori shli shrsi shrui minsi maxsi minui maxui
    divsi divui remsi remui ceildivsi ceildivui floordivsi
    addf subf mulf divf maximumf minimumf maxnumf minnumf
    extsi extui
    sitofp uitofp
    fptosi fptoui
    index_cast index_castui
    mulsi_extended mului_extended
    negf absf
    eq ne slt sle sgt sge ult ule ugt uge
    oeq one olt ole ogt oge ueq une
    divs divu rems remu ceildivs ceildivu floordivs maxs maxu mins minu shl shrs shru
    add sub mul
    add mul and or xor maxsi minui
    min max
    mod floordiv ceildiv
    true false
    nsw nuw
    parallel reduction
    alloc alloca
    d0 d1
    d0 d1 d2
    s0 s1
"""
_GROUPS = [line.split() for line in _SIBLINGS.strip().splitlines()]
_WORD = re.compile(rf"(?<![\w%@])(?:{'|'.join(sorted(set(_SIBLINGS.split())))})\b")
_OPERATORS = {" + ": " - ", " - ": " + ", " >= ": " == ", " == ": " >= "}


def _somewhere(
    pattern: re.Pattern[str], text: str, random: Random, new: Callable[[str], str]
) -> str:
    if not (places := list(pattern.finditer(text))):
        return text
    found = random.choice(places)
    return text[: found.start()] + new(found[0]) + text[found.end() :]


def _near(number: int, random: Random) -> int:
    nearby = (number + 1, number + 1, number - 1, number - 1, number * 2, number // 2, -number)
    return random.choice(nearby if random.random() < 0.65 else _EDGES)


def number(text: str, random: Random) -> str:
    """A constant, a bound, a step, an offset or an axis."""
    return _somewhere(_NUMBER, text, random, lambda old: str(_near(int(old), random)))


def float_constant(text: str, random: Random) -> str:
    return _somewhere(_FLOAT, text, random, lambda _: random.choice(_FLOATS))


def extent(text: str, random: Random) -> str:
    """Changes one extent in all types, and mostly the numbers that equal it too."""
    if not (extents := _EXTENT.findall(text)):
        return text
    old, new = random.choice(extents), random.choice("1112233450?")
    text = _EXTENT.sub(lambda found: new if found[0] == old else found[0], text)
    if new == "?" or random.random() < 0.2:
        return text
    return _NUMBER.sub(lambda found: new if found[0] == old else found[0], text)


def element_type(text: str, random: Random) -> str:
    types = random.choice(_ELEMENTS).split()
    pattern = re.compile(rf"(?<![a-wyz_%])(?:{'|'.join(types[1:])})\b")
    if not (present := pattern.findall(text)):
        return text
    old, new = random.choice(present), random.choice(types)
    return pattern.sub(lambda found: new if found[0] == old else found[0], text)


def sibling(text: str, random: Random) -> str:
    """An op, a predicate, a kind or a dimension becomes another of its sort."""

    def other(old: str) -> str:
        group = random.choice([group for group in _GROUPS if old in group])
        return random.choice([word for word in group if word != old])

    return _somewhere(_WORD, text, random, other)


def operator(text: str, random: Random) -> str:
    pattern = re.compile("|".join(map(re.escape, _OPERATORS)))
    return _somewhere(pattern, text, random, _OPERATORS.__getitem__)


def permutation(text: str, random: Random) -> str:
    """Reorders indices, sizes, axes or the results of a map."""

    def shuffled(old: str) -> str:
        entries = old[1:-1].split(", ")
        return f"{old[0]}{', '.join(random.sample(entries, len(entries)))}{old[-1]}"

    return _somewhere(_LIST, text, random, shuffled)


def overflow_flag(text: str, random: Random) -> str:
    flag = random.choice(["nsw", "nuw", "nsw, nuw"])
    return _somewhere(_FLAGLESS, text, random, lambda old: f"{old} overflow<{flag}>")


RESPELLINGS = (
    *[number] * 4,
    *[extent, sibling] * 3,
    *(float_constant, element_type, operator, permutation, permutation, overflow_flag),
)
