"""From the text of a rule file to its rules."""

import re
from typing import cast

from lark import Token, Tree

from mlir_prove.checker.rules.errors import RuleError
from mlir_prove.checker.rules.expressions import ARITIES, Expression
from mlir_prove.checker.rules.grammar import parse_tree
from mlir_prove.checker.rules.rule import (
    DEFAULT_RANKS,
    DEFAULT_TYPES,
    Body,
    Let,
    Parameter,
    Rule,
    Snippet,
)
from mlir_prove.checker.rules.snippets import code_of
from mlir_prove.ir.errors import Source

VERSION = 1
_HIGHEST_RANK = 16
_WIDEST = 128
_VERSION = re.compile(r"(?>(?:\s++|//.*+)*)version\s+([0-9]{1,9})")
_ALIAS = re.compile(r"[!#][A-Za-z_][\w.]*")
_RETURN = re.compile(r"(?<![\w%@.$-])(?:func\.)?return\b([^:{}]*:([^{}]*)|\s*)\Z")

Node = Tree[Token]


def read_rules(file: Source) -> list[Rule]:
    """Raises `ParseError` at the first mistake that shows without expanding a rule."""
    try:
        return _Reader(file).rules()
    except RuleError as error:
        raise error.located(file) from None


def _trees(node: Node, kind: str | None = None) -> list[Node]:
    return [c for c in node.children if isinstance(c, Tree) and kind in (None, c.data)]


def _tokens(node: Node) -> list[Token]:
    return [child for child in node.children if isinstance(child, Token)]


class _Reader:
    def __init__(self, file: Source) -> None:
        self._file = file
        self._aliases: dict[str, Snippet] = {}

    def rules(self) -> list[Rule]:
        # A later version need not parse by this grammar, so its number is read first.
        if (version := _VERSION.match(self._file.text)) and int(version[1]) != VERSION:
            message = f"this release reads version {VERSION} of the rule language only"
            raise RuleError(message, version.start(1))
        rules: dict[str, Rule] = {}
        for node in _trees(parse_tree(self._file.text, "file")):
            name = _tokens(node)[0]
            if name in rules or name in self._aliases:
                raise RuleError(f"{name} is defined twice", node.meta.start_pos)
            if node.data == "alias":
                self._aliases[name] = self._snippet(node)
            elif node.data == "rule":
                rules[name] = self._rule(node)
        return list(rules.values())

    def _snippet(self, first: Node, last: Node | None = None) -> Snippet:
        return self._between(first.meta.start_pos, (last or first).meta.end_pos)

    def _between(self, start: int, end: int) -> Snippet:
        return Snippet(self._file.text[start:end], start)

    def _rule(self, node: Node) -> Rule:
        source, target = _trees(node, "body")
        aliases, code = self._reached_from(self._snippet(node, target))
        ranks, is_open = _ranks(_trees(node, "ranks"), is_generic="..." in code)
        return Rule(
            name=_tokens(node)[0][1:],
            aliases=aliases,
            parameters=tuple(map(self._parameter, _trees(_trees(node, "parameters")[0]))),
            source=self._body(source),
            target=self._body(target),
            conditions=tuple(_expression(_trees(w)[0], 0, _WIDEST) for w in _trees(node, "where")),
            ranks=ranks,
            is_open=is_open,
            types=self._types(node, set(_ALIAS.findall(code))),
            file=self._file,
            start=node.meta.start_pos,
            end=node.meta.end_pos,
        )

    def _reached_from(self, rule: Snippet) -> tuple[tuple[Snippet, ...], str]:
        """The aliases that a rule leads to, and the code of the rule and of those."""
        code, used = code_of(rule.text), []
        for name, alias in reversed(self._aliases.items()):
            if name in _ALIAS.findall(code):
                code += " " + code_of(alias.text)
                used.append(alias)
        return tuple(reversed(used)), code

    def _types(self, rule: Node, mentioned: set[str]) -> dict[str, tuple[Snippet, ...]]:
        types = {}
        for clause in _trees(rule, "types"):
            name = str(_tokens(clause)[0])
            if name in types or name in self._aliases:
                raise RuleError(f"{name} is defined twice", clause.meta.start_pos)
            if name not in mentioned:
                raise RuleError(f"the rule does not use {name}", clause.meta.start_pos)
            types[name] = tuple(map(self._snippet, _trees(clause)))
        for name, defaults in DEFAULT_TYPES.items():
            if name in mentioned and name not in self._aliases:
                types.setdefault(name, tuple(Snippet(t, rule.meta.start_pos) for t in defaults))
        return types

    def _parameter(self, node: Node) -> Parameter:
        name, written = _tokens(node)[0], _trees(node)
        type = self._snippet(written[0], written[-1])
        return Parameter(name.rstrip("."), name.type == "PACK", type, node.meta.start_pos)

    def _body(self, node: Node) -> Body:
        parts: list[Snippet | Let] = []
        start, end = node.meta.start_pos + 1, node.meta.end_pos - 1
        for token in _tokens(node):
            if token.type == "LET":
                at = cast(int, token.start_pos)
                parts += [self._between(start, at), _let(token, at)]
                start = at + len(token)
        closing = _RETURN.search(code_of(self._file.text[start:end]))
        if closing is None:
            raise RuleError("a body must end with 'return %value : type', or a bare 'return'", end)
        parts.append(self._between(start, start + closing.start()))
        types = self._between(end if closing[2] is None else start + closing.start(2), end)
        return Body(tuple(parts), self._between(start + closing.start(), end), types)


def _ranks(clauses: list[Node], is_generic: bool) -> tuple[range | None, bool]:
    """The ranks to check one by one, and whether the rule claims higher ones."""
    if not clauses:
        return DEFAULT_RANKS if is_generic else None, is_generic
    at, words = clauses[-1].meta.start_pos, _tokens(clauses[-1])
    is_open = words[0].type == "FROM"
    bounds = [int(word) for word in words[is_open:]]
    if len(clauses) > 1:
        raise RuleError("the rule already has its ranks", at)
    if not is_generic:
        raise RuleError("nothing in the rule depends on the rank: it has no '...'", at)
    if not bounds[0] <= bounds[-1] <= _HIGHEST_RANK:
        raise RuleError(f"ranks must run upwards, to at most {_HIGHEST_RANK}", at)
    return range(bounds[0], max(bounds[-1] + 1, DEFAULT_RANKS.stop * is_open)), is_open


def _let(line: str, offset: int) -> Let:
    node = parse_tree(str(line), "let", offset)
    name, value = _tokens(node)[0], _expression(_trees(node)[0], offset, 63)
    return Let(name.rstrip("."), name.type == "PACK", value, offset)


def _expression(node: Node, base: int, bits: int) -> Expression:
    """Its numbers have at most so many `bits`."""
    operands = tuple(_expression(child, base, bits) for child in _trees(node))
    if node.data == "list":
        return Expression("list", operands, offset=base + node.meta.start_pos)
    token = _tokens(node)[0]
    word, at = str(token), base + cast(int, token.start_pos)
    if node.data in ("number", "item"):
        if int(word) >= 2**bits:
            raise RuleError(f"this number does not fit in {bits} bits", at)
        return Expression(str(node.data), operands, int(word), at)
    if node.data == "value":
        return Expression("value", (), word.rstrip("."), at)
    if node.data == "call" and word not in ARITIES:
        raise RuleError(f"there is no function '{word}': use {', '.join(ARITIES)}", at)
    if node.data == "call" and len(operands) != ARITIES[word]:
        raise RuleError(f"'{word}' takes {('one operand', 'two operands')[ARITIES[word] - 1]}", at)
    if node.data == "unary" and word == "-":
        operands = (Expression("number", offset=at), *operands)
    return Expression(word, operands, offset=at)
