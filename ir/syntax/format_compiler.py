"""From the text of an op's assembly format to its pieces, spaced as MLIR prints them."""

import re

from mlir_prove.ir.schema import OpSchema
from mlir_prove.ir.schema.ops import Arity
from mlir_prove.ir.syntax.clauses import spelling_of
from mlir_prove.ir.syntax.dialect import hand_written
from mlir_prove.ir.syntax.directives import DIRECTIVES
from mlir_prove.ir.syntax.pieces import (
    OPERANDS,
    RESULTS,
    AnyOrder,
    Constant,
    Dictionary,
    Flag,
    Literal,
    Operands,
    Optional,
    Piece,
    Regions,
    Series,
    Signature,
    Spelled,
    Successors,
    Types,
)

_TOKEN = re.compile(r'`[^`]*`|"[^"]*"|\$?[\w-]+|\S')


class NotDeclarative(Exception):
    """The format uses something that has no piece."""


class Compiler:
    def __init__(self, schema: OpSchema) -> None:
        self._schema = schema
        self._dialect = hand_written(schema.name.partition(".")[0])
        # An optional group is printed if any piece has content, so anchors say nothing more.
        self._tokens = [token for token in _TOKEN.findall(schema.format) if token != "^"]
        self._arities: dict[str, Arity] = {OPERANDS: "many", RESULTS: "many"}
        self._arities |= {g.name: g.arity for g in (*schema.operands, *schema.results)}
        self._wants_space, self._after_punctuation = True, False

    def series(self, *, optional: bool = False) -> Series:
        found: list[Piece] = []
        extra = ""
        while self._tokens and self._tokens[0] not in (")", "|"):
            token = self._tokens.pop(0)
            if token in ("``", "` `", r"`\n`"):
                extra = "" if token == "``" else " "
                self._wants_space, self._after_punctuation = False, True
                continue
            found.append(piece := self._piece(token, optional))
            piece.space, extra = piece.space or extra, ""
        if optional and not (found and found[0].can_start):
            raise NotDeclarative("the start of an optional group")
        return Series(found)

    def _piece(self, token: str, optional: bool) -> Piece:
        if token[0] == "`":
            return self._literal(token[1:-1])
        if token == "(":
            group = self.series(optional=True)
            self._expect(")", "?")
            return Optional(group.pieces)
        if token == "oilist":
            self._expect("(")
            clauses = [self.series(optional=True)]
            while self._tokens.pop(0) == "|":
                clauses.append(self.series(optional=True))
            return AnyOrder(clauses)
        if token in ("attr-dict", "attr-dict-with-keyword"):
            self._after_punctuation = False
            return Dictionary("" if token == "attr-dict" else "attributes")
        piece = self._variable(token[1:], optional) if token[0] == "$" else self._directive(token)
        piece.space = " " if self._wants_space or not self._after_punctuation else ""
        self._wants_space, self._after_punctuation = True, False
        return piece

    def _literal(self, word: str) -> Piece:
        piece = Literal(word)
        hugs = ">)}]," if self._after_punctuation else "<>(){}[],"
        piece.space = " " if self._wants_space and (len(word) > 1 or word not in hugs) else ""
        self._wants_space = word not in ("<", "(", "{", "[")
        self._after_punctuation = not piece.is_keyword
        return piece

    def _variable(self, name: str, optional: bool) -> Piece:
        schema = self._schema
        if declared := schema.attributes.get(name):
            if declared.kind == "unit" and optional:
                return Flag(name)
            if declared.kind == "typed":
                return Constant(name)
            spelling = self._dialect.spellings.get(name, spelling_of)(declared)
            # MLIR takes such an attribute only if one is there, which no spelling can tell.
            if not spelling or (declared.optional and not optional):
                raise NotDeclarative(f"the attribute '{name}'")
            # An enum attribute without brackets prints a space of its own.
            self._wants_space |= bool((e := declared.enum) and e.attribute and not e.brackets)
            return Spelled(name, spelling, declared.default)
        for part in schema.regions:
            if part.name == name:
                return Regions(part, schema)
        for part in schema.successors:
            if part.name == name:
                return Successors(part)
        return Operands(name, self._arities[name])

    def _directive(self, token: str) -> Piece:
        if token == "operands":
            return Operands(OPERANDS, "many")
        if token in ("type", "qualified"):
            (group,) = self._arguments()
            if group not in self._arities:
                raise NotDeclarative(f"the attribute '{group}'")
            return Types(group, self._arities[group])
        if token == "functional-type":
            return Signature(*self._arguments())
        if token == "custom":
            token = self._tokens[1]
            self._expect("<", token, ">")
            if directive := self._dialect.directives.get(token) or DIRECTIVES.get(token):
                return directive(*self._arguments())
        raise NotDeclarative(f"the directive '{token}'")

    def _arguments(self) -> list[str]:
        """The names in the parentheses that come next, at any depth."""
        names: list[str] = []
        depth = 0
        while True:
            token = self._tokens.pop(0)
            depth += (token == "(") - (token == ")")
            if not depth:
                return names
            if token[0] == "$":
                names.append(token[1:])
            elif token in ("operands", "results"):
                names.append(self._whole(token))
            elif token[0] == '"' and token != '"{}"':
                names.append(token[1:-1])

    def _whole(self, side: str) -> str:
        groups = self._schema.operands if side == "operands" else self._schema.results
        if side == "results" and len(groups) == 1:
            return groups[0].name
        return OPERANDS if side == "operands" else RESULTS

    def _expect(self, *tokens: str) -> None:
        for token in tokens:
            if self._tokens.pop(0) != token:
                raise NotDeclarative(f"something else in place of '{token}'")
