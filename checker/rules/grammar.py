"""Parsing by `grammar.lark`, with errors in plain words."""

from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from mlir_prove.checker.rules.errors import RuleError

# What to say that the parser wanted: the first entry all of whose tokens would have done.
_WANTED = [
    ({"LET"}, "an operation or '}'"),
    ({"IN_ANGLES"}, "'>'"),
    ({"IN_LIST"}, "']'"),
    ({"TEXT"}, "'}'"),
    ({"FUNCTION"}, "a number, a value or a function such as size(%t)"),
    ({"PLUS", "RPAR"}, "an operator or ')'"),
    ({"PLUS", "RSQB"}, "an operator or ']'"),
    ({"PLUS", "_WHERE"}, "an operator, 'where', 'for' or the next rule"),
    ({"PLUS"}, "an operator or the end of the line"),
    ({"_WHERE"}, "'where', 'for' or the next rule"),
    ({"_RULE"}, "'rule' or an alias such as '!t = tensor<?...x!T>'"),
    ({"_RANK"}, "'rank' or a type variable such as !T"),
    ({"_IN"}, "'in'"),
    ({"SYMBOL"}, "a name such as @my_rule"),
    ({"VALUE"}, "a name such as %x or %offsets..."),
    ({"WORD"}, "a type"),
    ({"INTEGER"}, "a number"),
    ({"COMMA", "RPAR"}, "',' or ')'"),
]
# Deeper nests would overflow the stack of whatever walks them.
_DEEPEST = 100


@cache
def _parser() -> Lark:
    return Lark.open(
        "grammar.lark",
        rel_to=__file__,
        parser="lalr",
        start=["file", "let"],
        propagate_positions=True,
    )


def parse_tree(text: str, start: str, offset: int = 0) -> Tree[Token]:
    """`text` stands at `offset` of its file."""
    try:
        tree = _parser().parse(text, start)
    except UnexpectedCharacters as error:
        wanted, at = error.allowed, error.pos_in_stream or 0
    except UnexpectedToken as error:
        wanted = error.accepts or error.expected
        at = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos or 0
    else:
        _require_shallow(tree, offset)
        return tree
    found = f"'{text[at:].split()[0][:20]}'" if text[at:].strip() else f"the end of the {start}"
    raise RuleError(f"expected {_described(set(wanted))}, but found {found}", offset + at)


def _described(tokens: set[str]) -> str:
    for needed, description in _WANTED:
        if needed <= tokens:
            return description
    spellings = [_parser().get_terminal(name).pattern.value for name in tokens - {"$END"}]
    return " or ".join(f"'{spelling}'" for spelling in sorted(spellings))


def _require_shallow(tree: Tree[Token], offset: int) -> None:
    level = [tree]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        message = f"this nests deeper than the limit of {_DEEPEST}"
        raise RuleError(message, offset + level[0].meta.start_pos)
