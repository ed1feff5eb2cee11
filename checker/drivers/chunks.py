"""The parts of a file that an opt tool treats one by one."""

import re
from collections.abc import Sequence

from mlir_prove.checker.drivers.passes import Invocation
from mlir_prove.checker.modules import Text

_DEFAULT_MARKER = "// -----"
_EXPECTED_ERROR = re.compile(r"//.*\bexpected-error(-re)?\s*(@\S+\s*)?\{\{")


def chunks_of(file: Text, invocation: Invocation) -> list[Text]:
    split = invocation.flag("split-input-file")
    if split is None:
        return [file]
    chunks, line = [], file.first_line
    for part in file.text.split(split.value or _DEFAULT_MARKER):
        chunks.append(Text(part, file.name, line))
        line += part.count("\n")
    return chunks


def expects_error(chunk: Text, stages: Sequence[Invocation]) -> bool:
    """Without the flag, `expected-error` is a comment like any other."""
    is_verified = any(stage.flag("verify-diagnostics") for stage in stages)
    return is_verified and _EXPECTED_ERROR.search(chunk.text) is not None
