"""Settings that describe another machine than ours: little-endian, with a 64-bit `index`."""

import re
from collections.abc import Iterable, Iterator

from mlir_prove.ir.attributes import Attribute, DialectAttr, OpaqueAttr, StringAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.errors import Unsupported

_ARCHITECTURES = (
    *("x86_64", "aarch64", "arm64", "riscv64", "powerpc64le", "ppc64le", "loongarch64"),
    *("nvptx64", "amdgcn", "wasm64"),
)
_NAMES = ("dlti.dl_spec", "llvm.data_layout", "llvm.target_triple")
# No comment, escape, arrow or quoted punctuation, so that brackets and commas are what they seem.
_PLAIN = re.compile(r'(?:[\w\s#!.:=,<>\[\]]|"[\w .-]*")*')


def is_layout(name: str, value: Attribute) -> bool:
    # MLIR finds a module's specification by its kind, under any name.
    if isinstance(value, OpaqueAttr) and value.text.startswith("#dlti"):
        return True
    if not isinstance(value, DialectAttr):
        return name in _NAMES
    is_long_form = value.name == "dlti" and "dl_spec" in (value.body or "")
    return name in _NAMES or is_long_form or value.name == "dlti.dl_spec"


def foreign_layouts(ops: Iterable[Operation]) -> Iterator[tuple[Unsupported, Attribute]]:
    """Each setting on one of `ops` that we cannot show to agree with what we assume."""
    for op in ops:
        for name, value in op.attributes.items():
            if is_layout(name, value) and not _is_ours(name, value):
                yield Unsupported(f"the data layout in '{name}'", op.position), value


def _specification(attribute: DialectAttr) -> str | None:
    body = attribute.body or ""
    if attribute.name == "dlti.dl_spec":
        return body
    long_form = attribute.name == "dlti" and re.fullmatch(r"dl_spec\s*<(.*)>", body, re.DOTALL)
    return long_form[1] if long_form else None


def _is_ours(name: str, value: Attribute) -> bool:
    if isinstance(value, DialectAttr) and (entries := _specification(value)) is not None:
        is_plain = _PLAIN.fullmatch(entries) is not None
        return is_plain and all(map(_is_our_entry, _split("".join(entries.split()))))
    if not isinstance(value, StringAttr):
        return False
    parts = value.value.split("-")
    if name == "llvm.target_triple":
        return parts[0] in ("", *_ARCHITECTURES) and not parts[-1].endswith(("x32", "ilp32"))
    # LLVM aligns `i64` to 4 bytes unless it is told otherwise.
    aligns_words = not value.value or any(part.startswith("i64:") for part in parts)
    return name == "llvm.data_layout" and aligns_words and all(map(_is_our_component, parts))


def _split(entries: str) -> Iterator[str]:
    """What follows a bracket that closes too early is an entry that is never ours."""
    start = depth = 0
    for at, character in enumerate(f"{entries},"):
        depth += (character in "<[") - (character in ">]")
        if depth < 0:
            yield character
        if character == "," and at > start and (not depth or at == len(entries)):
            yield entries[start:at]
            start = at + 1


def _is_our_entry(entry: str) -> bool:
    """Of `#dlti.dl_spec`, without its spaces."""
    found = re.fullmatch(r"#dlti\.dl_entry<([^,]*),(.*)>|([^=]*)=(.*)", entry)
    if not found:
        return False
    key, value = found[1] or found[3] or "", found[2] or found[4] or ""
    first = re.match(r"(?:dense<\[?)?([0-9]{1,9})\b", value)
    if key in ("index", "!llvm.ptr", "!llvm.ptr<0>"):
        numbers = re.findall(r"\b[0-9]+\b", value.partition(":")[0])
        return bool(first) and set(numbers) == {"64"}
    if key == '"dlti.endianness"':
        return value == '"little"'
    if width := re.fullmatch(r"(?:[su]?i|b?f)([0-9]{1,9})", key):
        return bool(first and _is_natural(int(width[1]), int(first[1])))
    # The rest concern stacks, symbols and types that have no meaning here.
    return key.startswith(('"', "!"))


def _is_our_component(component: str) -> bool:
    """Of an LLVM data layout string."""
    if pointer := re.fullmatch(r"p0?:(.*)", component):
        sizes = pointer[1].split(":")
        return {*sizes[:2], *sizes[3:]} == {"64"}
    if number := re.match(r"[ifv]([0-9]{1,9}):([0-9]{1,9})", component):
        return _is_natural(int(number[1]), int(number[2]))
    pads_aggregates = re.match(r"a0?:(?!0\b)", component)
    return component != "E" and not pads_aggregates


def _is_natural(width: int, alignment: int) -> bool:
    """Any other alignment changes the size of this type, or of a neighbouring one."""
    return alignment == max(8, 1 << (width - 1).bit_length())
