"""The flags by which an op promises something of its values, such as `nuw`."""

from collections.abc import Collection, Iterator

from attrs import evolve, frozen

from mlir_prove.checker.rules.rewrite import Rewrite
from mlir_prove.ir.attributes import UnitAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import schema_of
from mlir_prove.ir.syntax.builder import dialect_attribute

# For each attribute: the name of its value, if it is more than a mark, and its words.
FLAGS: dict[str, tuple[str | None, tuple[str, ...]]] = {
    "overflowFlags": ("arith.overflow", ("nsw", "nuw")),
    "isExact": (None, ("exact",)),
    "fastmath": ("arith.fastmath", ("nnan", "ninf", "nsz")),
}
_DIALECTS = ("arith.", "complex.", "math.")


@frozen
class Flag:
    """One word on the op that the file has at a place. All instances of a rule share it.

    A change sets it if it `is_wanted`, and else drops it.
    """

    op: str
    line: int
    column: int
    attribute: str
    word: str
    is_wanted: bool

    def is_on(self, op: Operation) -> bool:
        return (op.name, op.position.line, op.position.column) == (self.op, self.line, self.column)


def words_of(op: Operation, attribute: str) -> frozenset[str]:
    name, words = FLAGS[attribute]
    return op.flags(attribute) if name else frozenset(words if attribute in op.attributes else ())


def with_words(op: Operation, attribute: str, words: Collection[str]) -> Operation:
    name = FLAGS[attribute][0]
    listed = ",".join(sorted(words))
    attributes = {key: value for key, value in op.attributes.items() if key != attribute}
    if words:
        attributes[attribute] = dialect_attribute(name, listed) if name else UnitAttr()
    return evolve(op, attributes=attributes)


def flags_of(function: Operation, *, are_set: bool) -> Iterator[Flag]:
    """Those that its ops have, or else those that they could have and lack."""
    # A named linalg op has a payload that the file does not spell out.
    implied = {inner for op in function.walk() for inner in op.walk() if _is_implied(inner, op)}
    for op in [op for op in function.walk() if op not in implied]:
        schema = schema_of(op.name) if op.name.startswith(_DIALECTS) else None
        for attribute in [name for name in FLAGS if schema and name in schema.attributes]:
            given = words_of(op, attribute)
            for word in FLAGS[attribute][1]:
                if (word in given) == are_set and "fast" not in given:
                    at = op.position
                    yield Flag(op.name, at.line, at.column, attribute, word, not are_set)


def _is_implied(inner: Operation, outer: Operation) -> bool:
    return inner is not outer and outer.name != "func.func" and inner.position == outer.position


def with_flags(rewrite: Rewrite, flags: Collection[Flag]) -> Rewrite:
    def edit(op: Operation) -> Operation:
        for flag in [flag for flag in flags if flag.is_on(op)]:
            others = words_of(op, flag.attribute) - {flag.word}
            op = with_words(op, flag.attribute, others | {flag.word} if flag.is_wanted else others)
        return op

    return rewrite.edited(edit) if flags else rewrite
