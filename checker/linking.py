"""What reaches the assembler, the linker or the loader past MLIR's table of symbols."""

import re
from contextlib import suppress

from mlir_prove.ir.attributes import DenseElements, StringAttr
from mlir_prove.ir.operation import CUSTOM_TEXT, Operation
from mlir_prove.ir.schema import DIALECTS
from mlir_prove.ir.syntax import UNREAD
from mlir_prove.ir.syntax.attribute_printer import print_attribute
from mlir_prove.ir.syntax.literals import BadLiteral, string_value
from mlir_prove.ir.syntax.scanner import STRING
from mlir_prove.semantics.state.program import symbol_name

# Each places code, or names a function in a string.
_ATTRIBUTES = (
    *("garbageCollector", "instrument_function_entry", "instrument_function_exit"),
    *("module_asm", "passthrough", "section", "target_specific_attrs"),
)
_ASSEMBLY = ("inline_asm", "inline_ptx", "verbatim")
_ODD_NAME = r'sym_name(?! = "(?!llvm\.)\w[\w$.]*")'
# In text that was not read, an escape may spell any of these, and quotes may hold any name.
_IN_TEXT = re.compile("|".join([*_ATTRIBUTES, *_ASSEMBLY, r"\\", '@"', r"@\.", "@llvm", _ODD_NAME]))
# Another may be a section, a local label, a version of a symbol, or one that LLVM renames or obeys.
_PLAIN_NAME = re.compile(r"(?!llvm\.)(\w|\.str\b)[^@\x00-\x1f]*")
# The runner wraps each `X` as `_mlir_X`, and takes over a declaration of that name.
_LIKE_A_WRAPPER = re.compile(r"_mlir_(?!ciface_|memref_to_llvm_)|ciface_|memref_to_llvm_")


def links_by_hand(op: Operation) -> bool:
    """`True` in doubt. Any symbol of its file may then be used or replaced unseen."""
    if UNREAD in op.attributes and _IN_TEXT.search(op.string(UNREAD)):
        return True
    is_marked = any(name.removeprefix("llvm.") in _ATTRIBUTES for name in op.attributes)
    name = symbol_name(op)
    is_raw = name is not None and not _PLAIN_NAME.fullmatch(name)
    is_raw |= bool(_LIKE_A_WRAPPER.match(name or ""))
    return is_marked or is_raw or op.name.endswith(_ASSEMBLY)


def may_be_assembly(op: Operation) -> bool:
    """The assembler obeys it even if it never runs, and once for each copy that inlining makes."""
    return op.name.endswith(_ASSEMBLY) or (UNREAD in op.attributes and links_by_hand(op))


def words_in_strings(op: Operation) -> list[str]:
    """An op that we do not know may call a function that it names so, as `library_call` does."""
    is_known = op.name.partition(".")[0] in DIALECTS and UNREAD not in op.attributes
    names = ["library_call"] if is_known else op.attributes.keys() - {"sym_name", "sym_visibility"}
    texts = [
        _text_of(op, name)
        for name in sorted(op.attributes.keys() & names)
        if not isinstance(op.attributes[name], DenseElements)
    ]
    words: list[str] = []
    for string in [string for text in texts for string in re.findall(STRING, text)]:
        # No symbol can be defined with a bad name.
        with suppress(BadLiteral):
            plain = string_value(string)
            words += [plain, *re.findall(r"[\w$]+", plain), *re.findall(r"[\w$.]+", plain)]
    return words


def _text_of(op: Operation, attribute: str) -> str:
    if attribute == CUSTOM_TEXT:
        return " ".join(piece.value for piece in op.array(attribute, StringAttr))
    return op.string(UNREAD) if attribute == UNREAD else print_attribute(op.attributes[attribute])
