"""Vectors that are as long as a row."""

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed
from mlir_prove.checker.fuzz.steps import calls, rows, scalars
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, INDEX, FloatType, VectorType


def _type(b: Builder) -> VectorType:
    if scalars.width_of(b.element) > 64:
        raise DoesNotFit
    return VectorType((b.length,), b.element)


def _define(b: Builder, text: str) -> Known:
    return b.define(text, _type(b), [b.length])


def lanes(b: Builder) -> Known:
    return b.recent(lambda value: value.type == _type(b)) or b.vector([b.length], b.element)


def _mask(b: Builder, bound: Known) -> Known:
    type_ = VectorType((b.length,), I1)
    return b.define(f"vector.create_mask {bound} : {print_type(type_)}", type_, [b.length])


def _place(b: Builder, buffer: Known) -> tuple[str, str, Known | None]:
    """A form of access, the place, and a mask if the form has one."""
    form = b.one_of(["", "masked", "transfer", "transfer"])
    at = b.index_below(b.length) if form else b.index_constant(0)
    if form != "masked":
        return form, f"{buffer}[{at}]", None
    room = b.define(f"arith.subi {b.index_constant(b.length)}, {at.typed}", INDEX)
    return form, f"{buffer}[{at}]", _mask(b, room)


def read(b: Builder) -> None:
    source, spelt = rows.row(b), print_type(_type(b))
    form, place, mask = _place(b, source)
    if mask:
        types = listed([source.spelt, mask.spelt, spelt])
        _define(b, f"vector.maskedload {place}, {mask}, {lanes(b)} : {types} into {spelt}")
    elif form:
        padding = b.scalar(b.element)
        _define(b, f"vector.transfer_read {place}, {padding} : {source.spelt}, {spelt}")
    else:
        _define(b, f"vector.load {place} : {source.spelt}, {spelt}")


def write(b: Builder) -> None:
    target, value = rows.row(b, is_written=True), lanes(b)
    form, place, mask = _place(b, target)
    if mask:
        types = listed([target.spelt, mask.spelt, value.spelt])
        b.say(f"vector.maskedstore {place}, {mask}, {value} : {types}")
    elif form:
        b.say(f"vector.transfer_write {value}, {place} : {value.spelt}, {target.spelt}")
    else:
        b.say(f"vector.store {value}, {place} : {target.spelt}, {value.spelt}")


def broadcast(b: Builder) -> None:
    _define(b, f"vector.broadcast {b.scalar(b.element).typed} to {print_type(_type(b))}")


def extract(b: Builder) -> None:
    source, at = lanes(b), b.index_below(b.length)
    text = f"vector.extract {source}[{at}] : {print_type(b.element)} from {source.spelt}"
    b.define(text, b.element)


def insert(b: Builder) -> None:
    value, target, at = b.scalar(b.element), lanes(b), b.index_below(b.length)
    _define(b, f"vector.insert {value}, {target}[{at}] : {value.spelt} into {target.spelt}")


def reduce(b: Builder) -> None:
    source, start = lanes(b), b.scalar(b.element)
    kinds = ["add"] if isinstance(b.element, FloatType) else ["add", "mul", "maxsi", "xor"]
    text = f"vector.reduction <{b.one_of(kinds)}>, {source}, {start} : {source.spelt} into "
    text += start.spelt
    if b.chance(0.3):
        mask = _mask(b, b.index_below(b.length))
        text = f"vector.mask {mask} {{ {text} }} : {mask.spelt} -> {start.spelt}"
    b.define(text, b.element)


def show(b: Builder) -> None:
    calls.shown(b, lanes(b))


STEPS = (read, read, write, broadcast, extract, insert, reduce, show, show)
