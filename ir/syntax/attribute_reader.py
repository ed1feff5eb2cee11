"""Reading types and attributes: find where one ends, and let the grammar read each text once."""

import builtins
import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import Attribute, DictionaryAttr, SymbolRef
from mlir_prove.ir.errors import Source
from mlir_prove.ir.limits import MAX_ALIAS_GROWTH, MAX_EXPANDED_BYTES
from mlir_prove.ir.schema import DIALECTS
from mlir_prove.ir.syntax.affine_builder import AppliedMap
from mlir_prove.ir.syntax.attribute_printer import print_attribute, print_type
from mlir_prove.ir.syntax.builder import Builder
from mlir_prove.ir.syntax.grammar import Mismatch, build
from mlir_prove.ir.syntax.literals import BadLiteral
from mlir_prove.ir.syntax.resources import Resources
from mlir_prove.ir.syntax.scanner import COMMENT, NAME, STRING, Scanner
from mlir_prove.ir.types import FunctionType, Type

A = TypeVar("A", bound=Attribute)

ALIAS_NAME = re.compile(r"[#!](?:[0-9]+|[\w$-]+)")
_PLAIN_TYPE = re.compile(r"[\w$.]++(?:<(?>(?:[^<>]++|<[^<>]*+>)*)>)?")
_HEAD = re.compile(rf"-?\s*[0-9][\w.]*(?:(?<=[eE])[-+][0-9]+)?|@?{STRING}|[#!]{NAME}|@?[\w$.]+")
_TAKES_A_TYPE = re.compile(r'[-0-9"#]|dense|sparse')
# After a value's name, `#1` picks a result.
_VALUE = rf"%{NAME}(?:(?>(?:\s++|{COMMENT})*)#[0-9]+)?"
_ALIAS = r"[#!](?:[0-9]++|[\w$-]++(?![.<]))"
# A dialect may use the word for something else.
_LOCATION = r'(?<![\w$.@%#!^-])loc\s*\((?=\s*(?:["#]|(?:unknown|callsite|fused)\b))'
_BODY = r"[#!](?P<name>(?![0-9])[\w$.-]+)<"
_ALIAS_USE = rf"{STRING}|{COMMENT}|{_LOCATION}|{_VALUE}|{_BODY}|{_ALIAS}"
# Anything else after it shows that it is part of an op's own syntax.
_AFTER_LOCATION = re.compile(r"[ \t]*(?:[\n,)}>]|//|\Z)")
_DEPENDS_ON_FILE = re.compile(r"[#!][\w$-]++(?![.<])|sparse|dense_resource|i[0-9]{3}")
_LONGEST_SHARED_TEXT = 500


class _Alias(NamedTuple):
    value: Type | Attribute
    length: int
    nesting: int


class AttributeReader(Scanner):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._aliases: dict[str, _Alias] = {}
        self._known: dict[tuple[str, str], Any] = {}
        self._expanded_bytes = 0
        # Of the text being read, with its aliases written out.
        self._length = 0
        self._own_nesting = 0

    def type(self) -> Type:
        plain = _PLAIN_TYPE.match(self.text, self.offset)
        if plain and (known := self._known.get(("type", plain[0]))):
            self.move_to(plain.end())
            return cast(Type, known)
        return cast(Type, self._read("type", self._skip_term))

    def types(self) -> list[Type]:
        return self.separated(self.type)

    def function_type(self) -> FunctionType:
        inputs = self.enclosed("(", self.type)
        self.expect("->")
        return FunctionType(tuple(inputs), tuple(self._result_types()))

    def arrow_types(self) -> list[Type]:
        """An optional `-> T` or `-> (T, U)`."""
        return self._result_types() if self.accept("->") else []

    def attribute(self) -> Attribute:
        return cast(Attribute, self._read("attribute", self._skip_attribute))

    def attribute_of(self, kind: builtins.type[A], what: str) -> A:
        """An attribute that no `: type` follows."""
        start = self.offset
        found = self._read("attribute", self._skip_term)
        if not isinstance(found, kind):
            raise self.error(f"expected {what}", start)
        return found

    def attribute_and_type(self) -> tuple[Attribute, Type | None]:
        """An attribute, and the type written after it."""
        start = self.end
        attribute = self.attribute()
        if isinstance(known := getattr(attribute, "type", None), Type):
            return attribute, known
        self.move_to(start)
        self._skip_term()
        return attribute, self.type() if self.accept(":") else None

    def elements_of(self, type: Type) -> Attribute:
        """A constant whose type is known and not written."""
        return cast(Attribute, self._read("attribute", self._skip_term, f" : {print_type(type)}"))

    def symbol(self) -> str:
        if not self.at("@"):
            raise self.expected("a symbol such as @name")
        return self.attribute_of(SymbolRef, "a symbol").path[0]

    def dictionary(self) -> dict[str, Attribute]:
        """An optional `{name = value}`."""
        if not self.at("{") or self.at("{-#"):
            return {}
        return dict(self.attribute_of(DictionaryAttr, "attributes").entries)

    def bare_affine_map(self) -> AffineMap:
        return cast(AffineMap, self._read("affine_map", self._skip_term))

    def applied_map(self, rule: str) -> AppliedMap:
        """The grammar's `subscripts` or `bounds`."""
        return cast(AppliedMap, self._read(rule, self.skip_brackets))

    def define_alias(self) -> None:
        name = self.take(ALIAS_NAME, "the name of an alias")
        self.expect("=")
        if name[0] in self._aliases:
            raise self.error(f"the alias {name[0]} is defined twice", name.start())
        start = self.offset
        self.deepest_bracket = 0
        if name[0][0] == "#" and self.next_word() == "loc":
            self.skip_location()
            value = self._build("attribute", "loc(unknown)", start)
        else:
            self._skip_attribute()
            rule = "type" if name[0][0] == "!" else "attribute"
            value = self._build(rule, self.text[start : self.end], start)
        self._aliases[name[0]] = _Alias(value, self._length, self.deepest_bracket)

    def alias(self, name: str) -> Type | Attribute:
        if name not in self._aliases:
            raise BadLiteral(f"the alias {name} is not defined")
        alias = self._aliases[name]
        self._length += alias.length
        if self._length > len(self.text) + MAX_ALIAS_GROWTH:
            raise BadLiteral(
                f"aliases expand by more than the limit of {MAX_ALIAS_GROWTH} characters"
            )
        self.note_nesting(self._own_nesting + alias.nesting, self.end)
        return alias.value

    def without_aliases(self, text: str) -> str:
        """Text that we keep must stand alone: aliases are written out and locations dropped.

        In the brackets of a dialect that we do not know, a location or a comment may be data.
        """
        pieces, end, foreign_end = [], 0, 0
        for found in re.finditer(_ALIAS_USE, text):
            if found.start() < end:
                continue
            pieces.append(text[end : found.start()])
            end = found.end()
            is_foreign = found["name"] and found["name"].partition(".")[0] not in DIALECTS
            if is_foreign and end > foreign_end:
                foreign_end = _closing(text, end, "<", ">")
            is_ours = found.start() >= foreign_end
            closed = _closing(text, end, "(", ")") if is_ours and found[0].startswith("loc") else 0
            if closed and _AFTER_LOCATION.match(text, closed):
                end = closed
                pieces.append("loc(unknown)")
            elif found[0] in self._aliases:
                value = self.alias(found[0])
                pieces.append(
                    print_type(value) if isinstance(value, Type) else print_attribute(value)
                )
            elif not (is_ours and found[0].startswith("//")):
                pieces.append(found[0])
        return "".join(pieces) + text[end:]

    def standalone_text(self, start: int) -> str:
        """What was read since `start`, without aliases."""
        self._length = self._own_nesting = 0
        try:
            return self.without_aliases(self.text[start : self.end])
        except BadLiteral as error:
            raise self.error(str(error), start) from None

    @cached_property
    def resources(self) -> Resources:
        return Resources(self.text)

    def spend_on_expansion(self, size: int) -> None:
        self._expanded_bytes += size
        if self._expanded_bytes > MAX_EXPANDED_BYTES:
            raise BadLiteral(f"constants expand past the limit of {MAX_EXPANDED_BYTES >> 20} MiB")

    def _result_types(self) -> list[Type]:
        return self.enclosed("(", self.type) if self.at("(") else [self.type()]

    def _read(self, rule: str, skip: Callable[[], object], suffix: str = "") -> object:
        start, previous_end = self.offset, self.end
        self.deepest_bracket = 0
        is_whole = skip()
        if self.end <= start:
            self.move_to(previous_end)
            raise self.expected({"type": "a type", "attribute": "an attribute"}.get(rule, "a list"))
        # With the bracket that stopped us, the grammar can say what was due in its place.
        key = rule, self.text[start : self.end if is_whole else self.end + 1] + suffix
        if key not in self._known:
            self._known[key] = self._build(*key, start)
        return self._known[key]

    def _build(self, rule: str, text: str, start: int) -> Any:
        self._length, self._own_nesting = len(text), self.deepest_bracket
        try:
            is_short = len(text) <= _LONGEST_SHARED_TEXT
            if is_short and not (_DEPENDS_ON_FILE.search(text) or self.resources.named_in(text)):
                return _build_shared(rule, text)
            return build(text, rule, Builder(self, text))
        except Mismatch as error:
            raise self.error(error.message, min(start + error.offset, len(self.text))) from None

    def _skip_attribute(self) -> bool:
        takes_a_type = self.peek(_TAKES_A_TYPE)
        return self._skip_term() and (not (takes_a_type and self.accept(":")) or self._skip_term())

    def _skip_term(self) -> bool:
        """Passes one type or attribute, and says whether its brackets matched."""
        if self.at("("):
            if not self.skip_brackets() or (self.at("[") and not self.skip_brackets()):
                return False
            if not self.accept("->"):
                return True
        if self.at(("(", "[", "{")):
            return self.skip_brackets()
        while head := self.peek(_HEAD):
            self.move_to(head.end())
            if head[0] in ("loc", "distinct") and not self.skip_brackets():
                return False
            if not self.accept("::"):
                return not self.at("<") or self.skip_brackets()
        return True


@lru_cache(maxsize=2**14)
def _build_shared(rule: str, text: str) -> Any:
    """The files of a batch repeat the same few types and attributes."""
    return build(text, rule, Builder(AttributeReader(Source("", "")), text))


def _closing(text: str, start: int, opener: str, closer: str) -> int:
    """The end of the bracket that was opened before `start`."""
    depth = 1
    for found in re.compile(rf"{STRING}|{COMMENT}|->|[()<>]").finditer(text, start):
        depth += (found[0] == opener) - (found[0] == closer)
        if depth == 0:
            return found.end()
    raise BadLiteral(f"a '{opener}' is never closed")
