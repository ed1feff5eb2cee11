"""The built-in rewrites, from verified IR to IR."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from attrs import evolve

from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.rewrites.concat import decompose_concat
from mlir_prove.ir.rewrites.editor import Editor
from mlir_prove.ir.rewrites.empty_tensors import eliminate_empty_tensors
from mlir_prove.ir.rewrites.insert_slice import fold_insert_slice
from mlir_prove.ir.rewrites.outs import remove_outs_dependency
from mlir_prove.ir.rewrites.strided_metadata import (
    expand_strided_metadata,
    fold_metadata_round_trip,
)

__all__ = ["REWRITES", "Rewrite", "apply", "chosen"]


class Rewrite(NamedTuple):
    """`run` edits one function. An option reaches it as a keyword that is true."""

    name: str
    summary: str
    run: Callable[..., None]
    options: tuple[str, ...] = ()


REWRITES: Mapping[str, Rewrite] = {
    rewrite.name: rewrite
    for rewrite in (
        Rewrite(
            "eliminate-empty-tensors",
            "compute a value in the destination that it is later put into",
            eliminate_empty_tensors,
        ),
        Rewrite(
            "fold-insert-slice",
            "remove an insert_slice that is total, undone or overwritten",
            fold_insert_slice,
        ),
        Rewrite(
            "decompose-concat",
            "spell a concat as an empty tensor and one insert_slice for each input",
            decompose_concat,
        ),
        Rewrite(
            "remove-outs-dependency",
            "give a linalg.generic an empty tensor for an output that it only overwrites",
            remove_outs_dependency,
            ("keep-block-arguments",),
        ),
        Rewrite(
            "expand-strided-metadata",
            "spell views of memrefs as arithmetic on offsets, sizes and strides",
            expand_strided_metadata,
            ("construct",),
        ),
        Rewrite(
            "fold-metadata-round-trip",
            "cancel taking a memref's metadata apart against putting it together",
            fold_metadata_round_trip,
        ),
    )
}


def chosen(spec: str) -> Callable[[Editor], None]:
    """The rewrite that `NAME` or `NAME=OPTION` asks for. Raises `ValueError` if there is none."""
    name, has_option, option = spec.partition("=")
    if name not in REWRITES:
        raise ValueError(f"unknown rewrite '{name}'; choose from {', '.join(REWRITES)}")
    rewrite = REWRITES[name]
    if has_option and option not in rewrite.options:
        choices = f"choose from {', '.join(rewrite.options)}" if rewrite.options else "it has none"
        raise ValueError(f"unknown option '{option}' of {name}; {choices}")
    keywords = {option.replace("-", "_"): True} if has_option else {}
    return partial(rewrite.run, **keywords)


def apply(module: Operation, spec: str) -> Operation:
    """Rewrites each function of `module`."""
    edit = chosen(spec)

    def visit(op: Operation) -> Operation:
        if op.name == "func.func":
            editor = Editor(op)
            edit(editor)
            return editor.finish()
        if op.name == "builtin.module":
            body = Block((), tuple(map(visit, op.body.operations)))
            return evolve(op, regions=(Region((body,)),))
        return op

    return visit(module)
