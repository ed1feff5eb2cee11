"""The term node, its leaves, and walks over terms."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from itertools import count
from typing import Any, ClassVar, ParamSpec
from weakref import WeakValueDictionary
from zlib import crc32

from mlir_prove.semantics.budget import METER, OverLimit
from mlir_prove.semantics.kernels.sorts import BOOL as BOOL
from mlir_prove.semantics.kernels.sorts import INT as INT

# Beyond every address and every number of trips. Only wide integers are larger.
HUGE = 2**300

P = ParamSpec("P")
_Binary = Callable[["Term", "Term | int"], "Term"]

_MOST_REMEMBERED = 2**14
_WORK_TO_MAKE = 10_000
_WORK_TO_VISIT = 1_500
_LOW_BITS = 2**64 - 1
_NAMED = ("variable", "state", "slot", "array_slot")
_CLOSED: "frozenset[Term]" = frozenset()


class Term:
    """Equal terms are identical, so `==` is identity; `eq` builds an equation.

    An integer is a mathematical one, and always lies in `lo..hi`. `free` holds the variables and
    loop states that the term mentions. `key` orders operands the same way in every process, and
    as far as possible whatever their variables are called.
    """

    __slots__ = (
        "__weakref__",
        "args",
        "data",
        "free",
        "has_table",
        "hi",
        "key",
        "lo",
        "op",
        "sort",
    )

    op: str
    sort: str
    args: "tuple[Term, ...]"
    data: Any
    lo: int
    hi: int
    free: "frozenset[Term]"
    key: int
    has_table: bool

    # These call constructors that simplify, so `operators` defines them.
    eq: ClassVar[_Binary]
    ne: ClassVar[_Binary]
    __add__: ClassVar[_Binary]
    __radd__: ClassVar[_Binary]
    __sub__: ClassVar[_Binary]
    __rsub__: ClassVar[_Binary]
    __mul__: ClassVar[_Binary]
    __rmul__: ClassVar[_Binary]
    __floordiv__: ClassVar[_Binary]
    __mod__: ClassVar[_Binary]
    __ge__: ClassVar[_Binary]
    __gt__: ClassVar[_Binary]
    __le__: ClassVar[_Binary]
    __lt__: ClassVar[_Binary]
    __and__: ClassVar[Callable[["Term", "Term"], "Term"]]
    __or__: ClassVar[Callable[["Term", "Term"], "Term"]]
    __neg__: ClassVar[Callable[["Term"], "Term"]]
    __invert__: ClassVar[Callable[["Term"], "Term"]]

    @property
    def is_constant(self) -> bool:
        return self.op == "const"

    @property
    def value(self) -> int:
        """The value of an integer or Boolean constant."""
        if self.op != "const":
            raise TypeError(f"{self!r} is not a constant")
        return int(self.data)

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value; compare it with TRUE or FALSE")

    def __repr__(self) -> str:
        return self._text(6)

    def _text(self, depth: int) -> str:
        if self.op in ("const", "input"):
            return str(self.data)
        if self.op == "variable":
            return f"i{self.data}"
        head = self.op if self.data is None else f"{self.op}[{self.data!r}]"
        inner = ", ".join(arg._text(depth - 1) for arg in self.args) if depth else "..."
        return f"{head}({inner})"


_table: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


def make(
    op: str, sort: str, args: tuple[Term, ...] = (), data: Any = None, lo: int = 0, hi: int = 0
) -> Term:
    """The node exactly as given. `repr(data)` must be the same in every process."""
    METER.spent += _WORK_TO_MAKE
    if METER.spent >= METER.limit:
        raise OverLimit
    identity = (op, sort, args, data, lo, hi)
    term = _table.get(identity)
    if term is not None:
        return term
    term = _table[identity] = Term()
    term.op, term.sort, term.args, term.data, term.lo, term.hi = identity
    term.key = _key(op, sort, args, data)
    free, term.has_table = _CLOSED, op == "table"
    for arg in args:
        term.has_table |= arg.has_table
        if not arg.free <= free:
            free = arg.free if free <= arg.free else free | arg.free
    term.free = free | {term} if op in ("variable", "state") else free
    return term


def _key(op: str, sort: str, args: tuple[Term, ...], data: Any) -> int:
    """A hash of all but the names, then a number that grows with the names' ages."""
    is_named = op in _NAMED
    outline = crc32((f"{op}{sort}" if is_named else f"{op}{sort}{data!r}").encode())
    age = 0
    for arg in args:
        outline = hash((outline, arg.key >> 64))
        age = age * 1_000_003 + (arg.key & _LOW_BITS)
    if is_named:
        is_serial = isinstance(data, str) and data[0] == "_"
        age = (
            data
            if isinstance(data, int)
            else 1000 + int(data[1:])
            if is_serial
            else crc32(data.encode())
        )
    return (outline << 64) + (age & _LOW_BITS)


_caches: list[dict[tuple[object, ...], Term]] = []


def remembered(constructor: Callable[P, Term]) -> Callable[P, Term]:
    """Caches a constructor. Terms over tables are not kept, since they hold whole arrays."""
    results: dict[tuple[object, ...], Term] = {}
    _caches.append(results)

    @wraps(constructor)
    def cached(*args: P.args, **_: P.kwargs) -> Term:
        result = results.get(args)
        if result is None:
            result = constructor(*args)  # type: ignore[call-arg]
            if not any(isinstance(arg, Term) and arg.has_table for arg in args):
                if len(results) >= _MOST_REMEMBERED:
                    results.clear()
                results[args] = result
        return result

    return cached


def by_key(term: Term) -> int:
    return term.key


TRUE = make("const", BOOL, data=True)
FALSE = make("const", BOOL, data=False)
_SMALL = {n: make("const", INT, (), n, n, n) for n in range(-8, 65)}
ZERO = _SMALL[0]
ONE = _SMALL[1]

# The extent of an axis that has every integer as an index. Its loose bounds keep it apart from
# the number, which a program may compute.
UNBOUNDED = make("const", INT, (), HUGE, HUGE - 1, HUGE)


def boolean(truth: bool) -> Term:
    return TRUE if truth else FALSE


def integer(value: Term | int) -> Term:
    if isinstance(value, Term):
        return value
    small = _SMALL.get(value)
    return make("const", INT, (), value, value, value) if small is None else small


def default(sort: str) -> Term:
    """The value that stands in where none is meaningful."""
    return FALSE if sort == BOOL else make("const", sort, data=0)


def variable(name: int | str, extent: Term) -> Term:
    """An arbitrary index in `0..extent-1`, or 0 if there is none.

    Simplification trusts the range. So a term means something only where its variables have
    indices to take (`inhabited`), and only values in range may be put for them.
    """
    if extent is ONE:
        return ZERO
    lo = -HUGE if extent is UNBOUNDED else 0
    return make("variable", INT, (extent,), name, lo, max(extent.hi - 1, 0))


_serials = count()


def fresh_name() -> str:
    return f"_{next(_serials)}"


def restart_names() -> None:
    """Makes a check, and the work that it takes, independent of those before it in the process."""
    global _serials
    _serials = count()
    for results in _caches:
        results.clear()


def variables(*terms: Term) -> list[Term]:
    """The variables that `terms` mention, each after those in its extent."""
    found = {free for term in terms for free in term.free if free.op == "variable"}
    return sorted(found, key=lambda v: (len(v.free), str(v.data).zfill(8), v.key))


def mentions_state(term: Term) -> bool:
    return any(free.op == "state" for free in term.free)


def walk(
    roots: Iterable[Term], enter: Callable[[Term], bool] = lambda term: True
) -> Iterator[Term]:
    """Each subterm once, operands first. The operands of a term not to `enter` are left out."""
    seen: set[Term] = set()
    pending = [(root, False) for root in reversed(list(roots))]
    while pending:
        term, entered = pending.pop()
        if entered:
            yield term
        elif term not in seen:
            METER.spent += _WORK_TO_VISIT
            seen.add(term)
            pending.append((term, True))
            if term.args and enter(term):
                pending.extend([(arg, False) for arg in reversed(term.args)])
