"""A rule as it is written. Offsets count characters of its file."""

from collections.abc import Mapping

from attrs import field, frozen

from mlir_prove.checker.rules.expressions import Expression
from mlir_prove.ir.errors import Source

DEFAULT_RANKS = range(5)
DEFAULT_TYPES = {"!T": ("f32", "i32")}


@frozen
class Snippet:
    """MLIR text that may hold `...`."""

    text: str
    offset: int = field(eq=False)


@frozen
class Parameter:
    name: str
    is_pack: bool
    type: Snippet
    offset: int = field(eq=False)


@frozen
class Let:
    name: str
    is_pack: bool
    value: Expression
    offset: int = field(eq=False)


@frozen
class Body:
    """`returned` is the closing `return`, and `result_types` what follows its colon."""

    parts: tuple[Snippet | Let, ...]
    returned: Snippet
    result_types: Snippet


@frozen
class Rule:
    """`aliases` are those that it uses. `ranks` is `None` if nothing in it depends on the rank.

    A rule that `is_open` claims all higher ranks too.
    """

    name: str
    aliases: tuple[Snippet, ...]
    parameters: tuple[Parameter, ...]
    source: Body
    target: Body
    conditions: tuple[Expression, ...]
    ranks: range | None
    is_open: bool
    types: Mapping[str, tuple[Snippet, ...]] = field(hash=False)
    file: Source = field(eq=False)
    start: int = field(eq=False)
    end: int = field(eq=False)
