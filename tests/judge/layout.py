"""Runs and their inputs as words, laid out as `runtime.mlir` describes."""

import itertools
from typing import NamedTuple

from tests.judge.inputs import Input, byte_size

# The largest page of any host.
_PAGE = 65536
MOST_AXES = 8
# For each parameter: its buffer's place and length, its base, its offset, its sizes and strides.
FIELDS = 4 + 2 * MOST_AXES


class Run(NamedTuple):
    """The second way has other loop orders, and other junk in fresh memory."""

    case: int
    input: Input
    is_second: bool = False
    fuel: int = 300


def _record(input, start):
    """The words of an input that is to lie at `start`, and the size of arena that it needs."""
    contents = [
        b"".join(cell.to_bytes(byte_size(buffer.element), "little") for cell in buffer.cells)
        for buffer in input.buffers
    ]
    # A page lies free before each buffer.
    rooms = [_PAGE * (2 + (len(content) + 64) // _PAGE) for content in contents]
    *pages, size = itertools.accumulate(rooms, initial=_PAGE)
    starts = [p + b.skew * byte_size(b.element) for p, b in zip(pages, input.buffers, strict=True)]
    words = [len(contents), start + 2 + FIELDS * len(input.views)]
    for view in input.views:
        words += [
            starts[view.buffer],
            len(input.buffers[view.buffer].cells),
            view.base,
            view.offset,
        ]
        for numbers in (view.sizes, view.strides):
            words += [*numbers, *[0] * (MOST_AXES - len(numbers))]
    packed, first = [], start + len(words) + 5 * len(contents)
    for buffer, content, at, page in zip(input.buffers, contents, starts, pages, strict=True):
        words += [at, first + len(packed), len(content), page, 1 if buffer.is_read_only else 3]
        packed += [int.from_bytes(content[n : n + 8], "little") for n in range(0, len(content), 8)]
    return words + packed, size


def words_of(runs):
    table, records, starts, arena = [], [], {}, _PAGE
    for run in runs:
        if id(run.input) not in starts:
            starts[id(run.input)] = 2 + 5 * len(runs) + len(records)
            words, size = _record(run.input, starts[id(run.input)])
            records, arena = records + words, max(arena, size)
        filler = 0x35 if run.is_second else 0xC6
        table += [run.case, run.is_second, filler, run.fuel, starts[id(run.input)]]
    return [len(runs), arena, *table, *records]
