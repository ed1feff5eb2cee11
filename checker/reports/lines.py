"""Styled lines of text, and writing them with colour only where it is wanted."""

import os
import textwrap
from collections.abc import Iterable
from typing import TextIO

from mlir_prove.checker.results import Verdict

WIDTH = 100

Span = str | tuple[str, str]
Line = list[Span]

# A file can hold escape sequences, which a terminal would obey.
_VISIBLE = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))}


def style_of(verdict: Verdict) -> str:
    colour = "red" if verdict.is_failure else "green" if verdict is Verdict.PROVED else "yellow"
    return f"bold {colour}"


def wrapped(text: str, first: str, rest: str | None = None) -> list[Line]:
    """Paths and names are never split, so that they can be copied."""
    lines = textwrap.wrap(
        text,
        WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first) if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [[line] for line in lines]


def pointed(source_line: str, column: int, indent: str) -> list[Line]:
    """The part of a line of source around `column`, and a caret under that column."""
    room, whole = WIDTH - len(indent), source_line.replace("\t", " ").rstrip()
    head = whole[: column - 1].lstrip().translate(_VISIBLE)
    if len(head) > room // 2:
        head = "..." + head[-(room // 2) :]
    text = head + whole[column - 1 : column + room].translate(_VISIBLE)
    text = text if len(text) <= room else text[: room - 3] + "..."
    return [[indent, text], [indent, " " * len(head), ("^", "bold green")]]


def write_lines(lines: Iterable[Line], stream: TextIO) -> None:
    styled = [[(s, "") if isinstance(s, str) else s for s in line] for line in lines]
    safe = [[(text.translate(_VISIBLE), style) for text, style in line] for line in styled]
    if not stream.isatty() or os.environ.get("NO_COLOR"):
        stream.writelines("".join(text for text, _ in line).rstrip() + "\n" for line in safe)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, soft_wrap=True)
    for line in safe:
        console.print(Text.assemble(*line))
