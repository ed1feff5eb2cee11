"""What reaches the assembler, the linker or the loader past MLIR's table of symbols."""

import re

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax import UNREAD
from mlir_prove.semantics.state.program import symbol_name

# Each places code, or names a function in a string.
_ATTRIBUTES = (
    *("garbageCollector", "instrument_function_entry", "instrument_function_exit"),
    *("module_asm", "passthrough", "section", "target_specific_attrs"),
)
_ODD_NAME = r'sym_name(?! = "(?!llvm\.)\w[\w$.]*")'
# In text that was not read, an escape may spell any of these, and quotes may hold any name.
_IN_TEXT = re.compile(
    "|".join([*_ATTRIBUTES, "inline_asm", r"\\", '@"', r"@\.", "@llvm", _ODD_NAME])
)
# Another may be a section, a local label, a version of a symbol, or one that LLVM renames or obeys.
_PLAIN_NAME = re.compile(r"(?!llvm\.)(\w|\.str\b)[^@\x00-\x1f]*")


def links_by_hand(op: Operation) -> bool:
    """`True` in doubt. Any symbol of its file may then be used or replaced unseen."""
    if UNREAD in op.attributes and _IN_TEXT.search(op.string(UNREAD)):
        return True
    is_marked = any(name.removeprefix("llvm.") in _ATTRIBUTES for name in op.attributes)
    is_raw = (name := symbol_name(op)) is not None and not _PLAIN_NAME.fullmatch(name)
    return is_marked or is_raw or op.name == "llvm.inline_asm"
