"""How wide `index` is. Both sides of a check have the same width."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# For each width: extents, offsets, strides and the source's arithmetic on them stay within this.
_LARGEST_EXTENTS = {64: 2**56, 32: 2**27}

_width = ContextVar("the width of index", default=64)


def index_width() -> int:
    return _width.get()


def largest_extent() -> int:
    return _LARGEST_EXTENTS[_width.get()]


@contextmanager
def with_index_width(width: int) -> Iterator[None]:
    token = _width.set(width)
    try:
        yield
    finally:
        _width.reset(token)
