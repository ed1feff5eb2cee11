"""A counterexample as lines for a terminal."""

from collections.abc import Iterator

from mlir_prove.checker.counterexample.data import Counterexample, Grid, Input, Location, Row, View
from mlir_prove.checker.reports.lines import WIDTH, Line, pointed, wrapped

_MOST_INPUTS = 16


def counterexample_lines(found: Counterexample) -> Iterator[Line]:
    for location in found.locations:
        yield from location_lines(location)
    if found.inputs:
        yield [("  inputs", "bold")]
    for given in found.inputs[:_MOST_INPUTS]:
        yield from _input(given, found)
    if len(found.inputs) > _MOST_INPUTS:
        yield [f"    and {len(found.inputs) - _MOST_INPUTS} more, which --format json lists"]
    if found.values.present():
        count = f" ({found.differing} elements differ)" if found.differing > 1 else ""
        yield [(f"  {found.subject}", "bold"), count]
        grids = [grid for _, grid in found.values.present()]
        for side, grid in found.values.present():
            yield from grid_lines(f"    {side:6} ", grid, max(map(_cell_width, grids)))
    if found.origins.present():
        yield [(f"  {found.element_name} comes from", "bold")]
        for side, origin in found.origins.present():
            yield from wrapped(origin, f"    {side:6} ")
    yield from _descriptors(found)
    for note in found.notes:
        yield from wrapped(note, "  note: ")


def location_lines(location: Location) -> Iterator[Line]:
    place = f"  {location.file}:{location.line}:{location.column}:"
    if len(place) + len(location.message) < WIDTH:
        yield [(place, "bold"), f" {location.message}"]
    else:
        yield [(place, "bold")]
        yield from wrapped(location.message, "    ")
    if location.source_line:
        yield from pointed(location.source_line, location.column, "      ")


def _input(given: Input, found: Counterexample) -> Iterator[Line]:
    label = f"    {given.name}: {given.type}" if given.type else f"    {given.name}"
    yield from grid_lines(f"{label} = ", given.value)
    view = given.view
    sharers = [i for i in found.inputs if view and i.view and i.view.buffer == view.buffer]
    if view is not None and (len(sharers) > 1 or not is_dense(view)):
        yield from wrapped(layout_text(view), "      ")


def is_dense(view: View) -> bool:
    return not view.base and not view.offset and view.covers == tuple(range(len(view.covers)))


def layout_text(view: View) -> str:
    base = f"base {view.base}, " if view.base else ""
    layout = f"{base}offset {view.offset}, sizes {list(view.sizes)}, strides {list(view.strides)}"
    return f"{layout}, in the allocation of {view.buffer}"


def _cell_width(grid: Grid) -> int:
    return max([len(cell) for row in grid.rows for cell in row.cells], default=0)


def shape_text(grid: Grid) -> str:
    return "x".join(map(str, grid.shape))


def row_label(row: Row) -> str:
    return f"[{', '.join([*map(str, row.index[:-1]), f'{row.index[-1] or str()}:'])}]"


def grid_lines(label: str, grid: Grid, width: int = 0) -> Iterator[Line]:
    """A `*` follows each differing element, so that it shows without colour too."""
    if not grid.shape:
        yield [label, (grid.rows[0].cells[0], "bold red" if grid.rows[0].marked else "")]
        return
    if not grid.rows:
        yield [label, f"no elements (shape {shape_text(grid)})"]
        return
    width = width or _cell_width(grid)
    if (
        len(grid.shape) == 1
        and not grid.hidden
        and len(label) + (width + 2) * grid.shape[0] < WIDTH
    ):
        yield [label, "[", *_cells(grid.rows[0], width, is_padded=False), "]"]
        return
    more = f", {grid.hidden} elements not shown" if grid.hidden else ""
    yield [label, (f"shape {shape_text(grid)}{more}", "dim")]
    labels = [row_label(row) for row in grid.rows]
    for text, row in zip(labels, grid.rows, strict=True):
        yield [(f"      {text:>{max(map(len, labels))}}  ", "dim"), *_cells(row, width)]


def _cells(row: Row, width: int, is_padded: bool = True) -> Line:
    line: Line = []
    for number, cell in enumerate(row.cells):
        is_last, text = number + 1 == len(row.cells), cell.rjust(width)
        line.append((f"{text}*", "bold red") if number in row.marked else text)
        if is_padded or not is_last:
            line.append(" " if number in row.marked else "  ")
    return line


def descriptor_table(found: Counterexample) -> list[tuple[str, ...]]:
    """A row for each field, and a column for each side."""
    views = [view for _, view in found.views.present()]
    if not views:
        return []
    rows = [
        ("memref", *[side for side, _ in found.views.present()]),
        ("value", *[view.name for view in views]),
        ("allocation", *[view.buffer for view in views]),
        *[("base", *[str(view.base) for view in views])] * any(view.base for view in views),
        ("offset", *[str(view.offset) for view in views]),
        ("sizes", *[str(list(view.sizes)) for view in views]),
        ("strides", *[str(list(view.strides)) for view in views]),
    ]
    if all(view.address is not None for view in views):
        rows.append((f"address of {list(found.index or ())}", *[str(v.address) for v in views]))
    else:
        more = [", ..." * (len(view.covers) > 6) for view in views]
        reached = [", ".join(map(str, view.covers[:6])) or "none" for view in views]
        rows.append(("addresses", *map(str.__add__, reached, more)))
    return rows


def _descriptors(found: Counterexample) -> Iterator[Line]:
    rows = descriptor_table(found)
    widths = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
    for number, (name, *fields) in enumerate(rows):
        style = "bold" if not number else "red" if number > 1 and len({*fields}) > 1 else ""
        head = (f"  {name}".ljust(widths[0] + 4), "bold") if not number else None
        cells = [(text.ljust(width), style) for text, width in zip(fields, widths[1:], strict=True)]
        yield [head or f"    {name.ljust(widths[0])}", *cells]
