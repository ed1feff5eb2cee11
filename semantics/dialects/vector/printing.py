"""`vector.print`, as the pieces of text that its lowering writes."""

import json

from mlir_prove.ir.types import F64, FloatType, IntegerType
from mlir_prove.semantics.control.branches import branch
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.effects import record_effect
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.node import ONE
from mlir_prove.semantics.values import AnyValue, Index, Scalar, Tensor, derived

PUNCTUATION = {"newline": "\n", "comma": ", ", "open": "( ", "close": " )", "no_punctuation": ""}


@meaning("vector.print")
def print_(run: Run, source: AnyValue | None, punctuation: str, string_literal: str | None) -> None:
    """Effects that both sides must have in order: the numbers, brackets and punctuation printed.

    `i1`, `index` and unsigned types print as unsigned. A number's width does not show.
    """
    if string_literal is not None:
        print_text(run, string_literal)
        return
    if isinstance(source, Tensor):
        _part(run, source, [])
    elif isinstance(source, Scalar):
        print_number(run, source)
    elif source is not None:
        raise Unsupported("op 'vector.print' on memrefs")
    print_text(run, PUNCTUATION[punctuation])


def print_text(run: Run, text: str) -> None:
    if text:
        record_effect(run, f"vector.print {json.dumps(text)}", [])


def print_number(run: Run, number: Scalar) -> None:
    type = number.type
    if isinstance(type, FloatType):
        wide = derived(F64, floats.convert(number.term, F64.name), number)
        record_effect(run, "vector.print of a float", [wide])
        return
    is_signed = isinstance(type, IntegerType) and type.width > 1 and type.signedness != "u"
    term = number.term if is_signed else number.unsigned
    wide = derived(IntegerType(max(number.width, 64) + 1), term, number)
    record_effect(run, "vector.print of an integer", [wide])


def _part(run: Run, vector: Tensor, outer: Index) -> None:
    """The lanes that start with `outer`, in brackets. A vector of rank 0 has brackets too."""
    count = vector.shape[len(outer)] if vector.rank else ONE

    def item(position: Index, _: object) -> None:
        index = [*outer, *position][: vector.rank]
        if len(index) == vector.rank:
            print_number(run, vector[index])
        else:
            _part(run, vector, index)
        branch(run, position[0] < count - 1, comma, list)

    def comma() -> list[AnyValue]:
        print_text(run, PUNCTUATION["comma"])
        return []

    print_text(run, PUNCTUATION["open"])
    nested(run, [count], [], item)
    print_text(run, PUNCTUATION["close"])
