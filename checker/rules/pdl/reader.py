"""Reading `pdl.pattern`s, in custom or generic form, from MLIR text that may hold other ops too."""

import re
from collections.abc import Callable, Iterator, Sequence

from mlir_prove.checker.rules.pdl.nodes import Node
from mlir_prove.checker.rules.snippets import STRING
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    IntegerAttr,
    StringAttr,
    TypeAttr,
)
from mlir_prove.ir.errors import Source
from mlir_prove.ir.operation import SEGMENTS
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.syntax.attribute_reader import AttributeReader
from mlir_prove.ir.syntax.scanner import NAME, WORD
from mlir_prove.ir.types import Type

_START = re.compile(
    rf'(?P<pattern>"pdl\.pattern"\s*\(|(?<![\w.])pdl\.pattern\b)|{STRING}|//.*'
    r"|^[ \t]*(?P<alias>[#!][\w$.-]+)\s*=",
    re.MULTILINE,
)
_VALUE = re.compile(rf"%{NAME}")
_KINDS = """
    apply_native_constraint apply_native_rewrite attribute erase operand operands operation pattern
    range replace result results rewrite type types
"""
_INHERENT = frozenset(
    ["attributeValueNames", "constantType", "constantTypes", "index", "name", "opName", "value"]
)

# Gives the offset in the user's file, from an op's offset and the text of its location.
Locator = Callable[[int, str], int]


def has_patterns(text: str) -> bool:
    return any(found["pattern"] for found in _START.finditer(text))


def read_patterns(source: Source, locate: Locator) -> Iterator[tuple[Node, str]]:
    """Each pattern, with its text."""
    reader = _Reader(source, locate)
    while found := _START.search(source.text, reader.end):
        reader.move_to(found.start())
        if found["pattern"]:
            yield reader.operation(), source.text[found.start() : reader.end]
        elif found["alias"]:
            reader.define_alias()
        else:
            reader.move_to(found.end())


class _Reader(AttributeReader):
    def __init__(self, source: Source, locate: Locator) -> None:
        super().__init__(source)
        self._locate = locate
        self._handles: dict[str, Node] = {}
        self._open: list[str] = []

    def operation(self) -> Node:
        label = ""
        if self.at("%"):
            label = self.take(_VALUE, "a name")[0]
            # Only a native function has several results, and its name alone matters.
            count = self.integer() if self.accept(":") else 1
            others = (
                self.separated(lambda: self.take(_VALUE, "a name")[0]) if self.accept(",") else []
            )
            self.expect("=")
        start, is_generic = self.offset, self.at('"')
        name = self.string() if is_generic else self.take(WORD, "an op of the pdl dialect")[0]
        node = Node(name.removeprefix("pdl."), start, label[1:])
        parent = {"pattern": [], "rewrite": ["pattern"]}.get(node.kind, self._open or [""])
        if node.kind not in _KINDS.split() or parent != self._open:
            raise self.error(f"'{name}' has no place here in a PDL pattern", start)
        (self._generic if is_generic else self._custom)(node)
        before = self.offset
        self.skip_location()
        node.offset = self._locate(start, self.text[before : self.end])
        self._check(node, start)
        if label:
            names = [label, *others, *[f"{label}#{n}" for n in range(min(count, 64))]]
            self._handles |= dict.fromkeys(names, node)
        return node

    def _check(self, node: Node, start: int) -> None:
        """Enough of MLIR's verifier that each handle is of the kind that its use needs."""

        def are(nodes: list[Node], kinds: str) -> bool:
            return all(n.kind in kinds.split() or "native" in n.kind for n in nodes)

        is_right = are(node.types, "type types range") and are(
            [*node.attributes.values()], "attribute"
        )
        if node.kind in ("erase", "replace", "result", "results"):
            is_right &= bool(node.values) and are(node.values[:1], "operation")
        if node.kind == "operation":
            is_right &= are(node.values, "operand operands result results range")
        if node.kind == "pattern":
            is_right &= [n.kind == "rewrite" for n in node.body[::-1]][:1] == [True]
            is_right &= sum(inner.kind == "rewrite" for inner in node.body) == 1
        if not is_right or (node.kind == "result" and node.index is None) or (node.index or 0) < 0:
            needs = (
                "to end in its one 'pdl.rewrite'" if node.kind == "pattern" else "other operands"
            )
            raise self.error(f"'pdl.{node.kind}' needs {needs}", start)

    def _use(self) -> Node:
        start, name = self.offset, self.take(_VALUE, "a value such as %name")[0]
        name += f"#{self.integer()}" if self.accept("#") else ""
        if name not in self._handles:
            raise self.error(f"{name} is not defined", start)
        return self._handles[name]

    def _typed_uses(self) -> list[Node]:
        uses = self.separated(self._use)
        self.expect(":")
        self.separated(self.type)
        return uses

    def _bracketed_uses(self) -> list[Node]:
        if not self.accept("("):
            return []
        uses = [] if self.at(")") else self._typed_uses()
        self.expect(")")
        return uses

    def _region(self, node: Node) -> None:
        self.expect("{")
        outer = dict(self._handles)
        self._open.append(node.kind)
        while not self.accept("}"):
            node.body.append(self.operation())
        self._open.pop()
        self._handles = outer

    def _custom(self, node: Node) -> None:
        kind = node.kind
        if kind == "pattern":
            node.name = self.symbol() if self.at("@") else None
            self.expect(":")
            self.expect_word("benefit")
            self.enclosed("(", self.integer)
        elif kind == "rewrite":
            node.values = [self._use()] if self.at("%") else []
            if self.accept_word("with"):
                node.name = self.string()
                self._bracketed_uses()
            if self.at("{"):
                self._region(node)
        elif kind == "operation":
            self._operation(node)
        elif kind in ("operand", "operands", "attribute"):
            node.types = [self._use()] if self.accept(":") else []
            node.constant = self.attribute() if kind == "attribute" and self.accept("=") else None
        elif kind in ("type", "types"):
            self._discardable()
            if self.accept(":"):
                node.fixed_types = (
                    [self.type()] if kind == "type" else self.enclosed("[", self.type)
                )
        elif kind in ("result", "results"):
            node.index = None if self.next_word() == "of" else self.integer()
            self.expect_word("of")
            node.values = [self._use()]
            node.gives_one = _is_value(self.arrow_types())
        elif kind in ("erase", "replace"):
            node.values = [self._use()]
            if kind == "replace":
                self.expect_word("with")
                node.values += self._bracketed_uses() if self.at("(") else [self._use()]
        elif kind == "range":
            node.values = [] if self.at(":") else self._typed_uses()
            if self.accept(":"):
                self.type()
        else:
            node.name = self.string()
            self._bracketed_uses()
            if self.accept(":"):
                self.separated(self.type)
        if kind not in ("pattern", "rewrite", "attribute") or self.accept_word("attributes"):
            self._discardable()
        if kind == "pattern":
            self._region(node)

    def _discardable(self) -> None:
        start = self.offset
        if own := _INHERENT.intersection(self.dictionary()):
            raise self.error(f"'{min(own)}' has a syntax of its own here", start)

    def _operation(self, node: Node) -> None:
        def attribute() -> tuple[str, Node]:
            name = self.string()
            self.expect("=")
            return name, self._use()

        node.name = self.string() if self.at('"') and not self.at_line_start() else None
        node.values = self._bracketed_uses()
        if self.peek(re.compile(rf"\{{\s*{STRING}\s*=\s*%")):
            node.attributes = self._named(self.enclosed("{", attribute), node)
        node.types = self._bracketed_uses() if self.accept("->") else []

    def _named(self, attributes: Sequence[tuple[str, Node]], node: Node) -> dict[str, Node]:
        if len(named := dict(attributes)) < len(attributes):
            raise self.error("this op names an attribute twice", node.offset)
        return named

    def _generic(self, node: Node) -> None:
        start, uses, given = self.offset, self.enclosed("(", self._use), {}
        if self.accept("<"):
            given = self.dictionary()
            self.expect(">")
        if self.accept("("):
            self._region(node)
            self.expect(")")
        given |= self.dictionary()
        self.expect(":")
        node.gives_one = _is_value(self.function_type().results)
        value = given.get({"pattern": "sym_name", "operation": "opName"}.get(node.kind, "name"))
        node.name = value.value if isinstance(value, StringAttr) else None
        node.constant = given.get("value")
        node.index = index.value if isinstance(index := given.get("index"), IntegerAttr) else None
        if fixed := given.get("constantType") or given.get("constantTypes"):
            node.fixed_types = [t.type for t in _elements(fixed) if isinstance(t, TypeAttr)]
        if node.kind in ("operand", "operands", "attribute"):
            node.types = uses
        elif node.kind == "operation":
            sizes, listed = given.get(SEGMENTS), _elements(given.get("attributeValueNames"))
            names = [name.value for name in listed if isinstance(name, StringAttr)]
            counts = sizes.values if isinstance(sizes, DenseArray) else ()
            if len(counts) != 3 or (counts[1], sum(counts)) != (len(names), len(uses)):
                raise self.error("'pdl.operation' has segment sizes that do not fit", start)
            node.values, node.types = uses[: counts[0]], uses[counts[0] + counts[1] :]
            node.attributes = self._named([*zip(names, uses[counts[0] :], strict=False)], node)
        else:
            node.values = uses


def _is_value(types: Sequence[Type]) -> bool:
    return [print_type(type) for type in types] == ["!pdl.value"]


def _elements(attribute: Attribute | None) -> tuple[Attribute | None, ...]:
    return attribute.elements if isinstance(attribute, ArrayAttr) else (attribute,)
