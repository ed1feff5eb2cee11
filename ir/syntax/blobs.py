"""Large hexadecimal constants, taken out of a text as it is read and held once, as bytes.

A mark that names the bytes by their digest stays in the place of the digits. A network's weights
are then stored, scanned and compared once, however many versions of it a pipeline prints. The mark
ends in an `x` of the digits' case, since a string that looks like numbers may be mere text.
"""

import binascii
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

_FEWEST_DIGITS = 2**14
_PIECE = 2**19
# A resource starts with its alignment, which stays in the text. Other strings may be any text.
_START = re.compile(rb'\A[ \t]*[\w$.-]+: "0x[0-9A-Fa-f]{8}|\bdense<"0x')
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_MARK = re.compile(
    f'{_ELLIPSIS}(?:(?<="0x.)|(?<="0x[0-9A-Fa-f]{{8}}.))([0-9a-f]{{64}}[xX])(?=")',
)


class Blob:
    def __init__(self, digest: str, data: bytes) -> None:
        self.digest, self.data = digest, data

    def __reduce__(self) -> tuple[Any, ...]:
        return _blob, (self.digest, None if self.digest in _inherited else self.data)


_blobs: WeakValueDictionary[str, Blob] = WeakValueDictionary()
_inherited: dict[str, Blob] = {}


def _blob(digest: str, data: bytes | None) -> Blob:
    return _blobs[digest] if data is None else _blobs.setdefault(digest, Blob(digest, data))


@contextmanager
def inherited_blobs() -> Iterator[None]:
    """For as long as pickles go only to processes that are forked inside, which have them too."""
    added = {digest: blob for digest, blob in _blobs.items() if digest not in _inherited}
    _inherited.update(added)
    try:
        yield
    finally:
        for digest in added:
            del _inherited[digest]


class _Abridged(str):
    """Keeps the bytes of its marks alive, and takes them along when it is pickled."""

    blobs: list[Blob]


def holding_blobs(text: str) -> str:
    """`text`, which must be made of texts that are still alive."""
    if isinstance(text, _Abridged) or _ELLIPSIS not in text:
        return text
    held = _Abridged(text)
    held.blobs = _blobs_in(text)
    return held if held.blobs else text


def _blobs_in(text: str) -> list[Blob]:
    return [blob for mark in _MARK.findall(text) if (blob := _blobs.get(mark[:-1]))]


def count_marks(text: str) -> int:
    return len(_MARK.findall(text)) if _ELLIPSIS in text else 0


def marked_data(digits: str) -> tuple[str, bytes] | None:
    """The digits before a mark, and its bytes."""
    head, _, mark = digits.partition(_ELLIPSIS)
    blob = _blobs.get(mark[:-1]) if mark.endswith(("x", "X")) else None
    return (head, blob.data) if blob else None


def pieces_of(text: str) -> Iterator[str]:
    """The text as it was, in pieces that are small beside its constants."""
    for number, part in enumerate(_MARK.split(text)):
        if number % 2 == 0:
            yield part
        elif blob := _blobs.get(part[:-1]):
            data = memoryview(blob.data)
            pieces = (data[at : at + _PIECE].hex() for at in range(0, len(data), _PIECE))
            yield from map(str.upper, pieces) if part.endswith("X") else pieces
        else:
            yield _ELLIPSIS + part


def abridged(text: str) -> str:
    if len(text) <= _FEWEST_DIGITS or '"0x' not in text:
        return holding_blobs(text)
    (abridger := Abridger()).feed(text.encode(errors="surrogatepass"))
    return holding_blobs(abridger.finish().decode(errors="surrogatepass"))


def unabridged(text: str) -> str:
    return "".join(pieces_of(text)) if _ELLIPSIS in text else text


def unabridged_length(text: str) -> int:
    return len(text) + sum(2 * len(blob.data) for blob in _blobs_in(text))


class Abridger:
    """Is fed bytes. `size` counts them, and `blobs` keeps what it has taken out alive."""

    def __init__(self) -> None:
        self.size = 0
        self.blobs: list[Blob] = []
        self._done, self._line = bytearray(), bytearray()

    def feed(self, chunk: bytes) -> None:
        self.size += len(chunk)
        ended, newline, rest = chunk.rpartition(b"\n")
        # Lines with no constant need not be taken one by one.
        for end in ended.split(b"\n", -1 if b'"0x' in ended else 1) if newline else ():
            self._line += end
            self._end_line()
            self._done += b"\n"
        self._line += rest

    def finish(self) -> bytearray:
        self._end_line()
        return self._done

    def _end_line(self) -> None:
        line, done = memoryview(self._line), 0
        while len(line) - done > _FEWEST_DIGITS and (start := self._next_start(done)):
            end = self._line.find(b'"', start)
            self._done += line[done:start]
            done = start
            with suppress(binascii.Error):
                if end - start > _FEWEST_DIGITS and (case := self._case(start, end)):
                    self._done += self._mark(binascii.unhexlify(line[start:end])) + case
                    done = end
        self._done += line[done:]
        self._line = bytearray()

    def _next_start(self, done: int) -> int | None:
        # A pattern would be slow to pass over megabytes.
        quote = self._line.find(b'"0x', done)
        while quote >= 0:
            if found := _START.search(self._line, max(done, quote - 256), quote + 11):
                return found.end()
            quote = self._line.find(b'"0x', quote + 1)
        return None

    def _case(self, start: int, end: int) -> bytes | None:
        """`None` for digits of both cases, which a mark could not restore."""

        def has(letters: bytes) -> bool:
            return any(self._line.find(letter, start, end) >= 0 for letter in letters)

        return b"X" if not has(b"abcdef") else None if has(b"ABCDEF") else b"x"

    def _mark(self, data: bytes) -> bytes:
        import hashlib

        self.blobs.append(blob := _blob(hashlib.sha256(data).hexdigest(), data))
        return f"{_ELLIPSIS}{blob.digest}".encode()
