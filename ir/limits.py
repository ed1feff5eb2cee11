"""How large an input may be. Past a limit the reader refuses it, naming the limit."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

MAX_FILE_BYTES = 512 * 2**20
MAX_RANK = 64
MAX_INTEGER_WIDTH = 2**16
MAX_RESULTS = 2**16

# These three keep every recursive walk of the IR inside Python's stack.
MAX_REGION_NESTING = 64
MAX_BRACKET_NESTING = 64
MAX_AFFINE_DEPTH = 128

# With its aliases written out, a type, an attribute or an unread op may be this many characters
# longer than the whole file.
MAX_ALIAS_GROWTH = 2**20

# For all the constants of a file that take far more room than their text: sparse ones, and lists of
# integers wider than 64 bits.
MAX_EXPANDED_BYTES = 256 * 2**20


@contextmanager
def long_integers() -> Iterator[None]:
    """Lifts Python's cap on the digits of an integer, which our widest ones pass, for a while."""
    cap = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(cap)
