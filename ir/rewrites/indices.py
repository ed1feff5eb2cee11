"""Building index arithmetic, and the offsets, sizes and strides of slices and views."""

import math
from collections.abc import Sequence
from functools import partial, reduce
from typing import NamedTuple

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Symbol
from mlir_prove.ir.attributes import DYNAMIC, Attribute, DenseArray, DialectAttr, IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.rewrites.editor import Editor, Node
from mlir_prove.ir.types import I32, I64, INDEX, Shape, Type

Index = int | Value

_ARRAYS = ("static_offsets", "static_sizes", "static_strides")


class Window(NamedTuple):
    offsets: tuple[Index, ...]
    sizes: tuple[Index, ...]
    strides: tuple[Index, ...]


def window_of(op: Operation) -> Window:
    return Window(*map(op.mixed, _ARRAYS, op.operand_groups()[-3:]))


def static(indices: Sequence[Index]) -> Shape:
    return tuple(index if isinstance(index, int) else None for index in indices)


def folded(editor: Editor, index: Index) -> Index:
    """The number, if `index` is a constant."""
    if isinstance(index, Value):
        node = editor.producer(index, "arith.constant", "index.constant")
        if node and isinstance(number := node.op.attributes["value"], IntegerAttr):
            return number.value
    return index


def as_value(editor: Editor, index: Index) -> Value:
    return editor.constant(index) if isinstance(index, int) else index


def insert_windowed(
    editor: Editor,
    point: Node,
    name: str,
    leading: Sequence[Value],
    window: Window,
    result: tuple[str, Type],
) -> Value:
    """Adds an op whose operands are `leading`, then the dynamic entries of `window`."""
    groups = [[value] for value in leading]
    attributes: dict[str, Attribute] = {}
    for array, entries in zip(_ARRAYS, window, strict=True):
        groups.append([entry for entry in entries if isinstance(entry, Value)])
        numbers = tuple(DYNAMIC if entry is None else entry for entry in static(entries))
        attributes[array] = DenseArray(I64, numbers)
    attributes["operandSegmentSizes"] = DenseArray(I32, tuple(map(len, groups)))
    operands = [value for group in groups for value in group]
    return editor.insert(point, name, operands, [result], attributes)[0]


def sum_of_products(editor: Editor, point: Node, hint: str, *terms: Sequence[Index]) -> Index:
    """Each of `terms` lists its factors. What is not constant is computed before `point`."""
    constant, products = 0, []
    for term in terms:
        factors = [folded(editor, factor) for factor in term]
        scale = math.prod(factor for factor in factors if isinstance(factor, int))
        values: list[Index] = [factor for factor in factors if isinstance(factor, Value)]
        if not values:
            constant += scale
        elif scale:
            products.append(values if scale == 1 else [*values, scale])
    if constant or not products:
        products.append([constant])
    if len(products) == len(products[0]) == 1:
        return products[0][0]
    # The counter of an affine loop cannot be a symbol, and only symbols can be multiplied.
    if any(scope.owner.op.name.startswith("affine.") for _, scope in point.ancestry()):
        return _by_arith(editor, point, hint, products)
    return _by_affine_map(editor, point, hint, products)


def _by_affine_map(editor: Editor, point: Node, hint: str, products: list[list[Index]]) -> Value:
    symbols: dict[Value, int] = {}

    def leaf(factor: Index) -> AffineExpr:
        if isinstance(factor, int):
            return Constant(factor)
        return Symbol(symbols.setdefault(factor, len(symbols)))

    terms = [reduce(partial(Binary, "*"), map(leaf, factors)) for factors in products]
    map_ = AffineMap(0, len(symbols), (reduce(partial(Binary, "+"), terms),))
    return editor.insert(point, "affine.apply", list(symbols), [(hint, INDEX)], {"map": map_})[0]


def _by_arith(editor: Editor, point: Node, hint: str, products: list[list[Index]]) -> Index:
    def combine(name: str, lhs: Index, rhs: Index) -> Index:
        operands = [as_value(editor, lhs), as_value(editor, rhs)]
        flags = {"overflowFlags": DialectAttr("arith.overflow", "none")}
        return editor.insert(point, name, operands, [(hint, INDEX)], flags)[0]

    terms = [reduce(partial(combine, "arith.muli"), factors) for factors in products]
    return reduce(partial(combine, "arith.addi"), terms)
