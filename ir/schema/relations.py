"""How one type of an op follows from another. The reader infers by these, the verifier checks."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from mlir_prove.ir.schema.constraints import Constraint, constraint, element_type
from mlir_prove.ir.types import I1, StructType, TensorType, Type, VectorType


def _boolean_like(type: Type) -> Type:
    return evolve(type, element=I1) if isinstance(type, TensorType | VectorType) else I1


def _resized(vector: VectorType, resize: Callable[[int], int]) -> Type:
    *outer, last = vector.shape or (1,)
    return evolve(vector, shape=(*outer, resize(last)))


# What the source must be, and the types that follow from it.
_RULES: dict[str, tuple[str, Callable[[Any], Sequence[Any]]]] = {
    "same": ("any", lambda type: [type]),
    "boolean": ("any", lambda type: [_boolean_like(type)]),
    "condition": ("any", lambda type: [I1]),
    "flagged": ("any", lambda type: [StructType((type, I1))]),
    "element": ("shaped | complex", lambda type: [element_type(type)]),
    # Like `element`, with a value for each element.
    "elements": ("shaped", lambda type: [type.element]),
    "tensor": ("shaped", lambda type: [TensorType(type.shape, type.element)]),
    "doubled": ("vector", lambda type: [_resized(type, lambda size: size * 2)]),
    "halved": ("vector", lambda type: [_resized(type, lambda size: size // 2)]),
    "inputs": ("function", lambda type: type.inputs),
    "results": ("function", lambda type: type.results),
}


class Derivation(NamedTuple):
    """The types of the group `target` follow by `rule` from those of `source`.

    It `spreads` if one type holds for however many values the target has.
    """

    rule: str
    source: str
    target: str
    spreads: bool

    @property
    def needs(self) -> Constraint:
        return constraint(_RULES[self.rule][0])

    def types(self, sources: Sequence[Type], count: int) -> list[Type]:
        """`needs` must admit each of `sources`. The target has `count` values."""
        derived = [type for source in sources for type in _RULES[self.rule][1](source)]
        return derived * count if self.spreads else derived


class Match(NamedTuple):
    """The groups `names` agree in their `type`, `element`, `rank` or `shape`."""

    aspect: str
    names: tuple[str, ...]
