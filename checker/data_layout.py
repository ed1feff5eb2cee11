"""Settings that describe another machine than ours: little-endian, with a 64-bit `index`."""

import re
from collections.abc import Container, Iterable, Iterator

from mlir_prove.ir.attributes import Attribute, DialectAttr, OpaqueAttr, StringAttr, TypeAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax import UNREAD, print_type
from mlir_prove.ir.syntax.attribute_printer import print_attribute
from mlir_prove.semantics.errors import Unsupported

_ARCHITECTURES = (
    *("x86_64", "aarch64", "arm64", "riscv64", "powerpc64le", "ppc64le", "loongarch64"),
    *("nvptx64", "amdgcn", "wasm64"),
)
_NAMES = ("dlti.dl_spec", "llvm.data_layout", "llvm.target_triple")
# No comment, escape, arrow or quoted punctuation, so that brackets and commas are what they seem.
_PLAIN = re.compile(r'(?:[\w\s#!.:=,<>\[\]]|"[\w .-]*")*')
# Byte order, mangling, native widths, stacks, functions, default spaces, and unpadded aggregates.
_HARMLESS_COMPONENT = re.compile(r"e|m:[a-z]|ni?[0-9:]+|(S|F[in])[0-9]+|[AGP]0|a0?:0(:[0-9]+)?")
# An integer of 33 to 64 bits is padded only in a struct, which several results become.
_NEEDED_ENTRIES = {
    "i64": re.compile(r"struct<|-> \(.*,"),
    "i128": re.compile(r"i(6[5-9]|[7-9][0-9]|[0-9]{3})"),
}
# No wider number is aligned any further.
_WIDEST_SCALAR = 128
# Every layout of x86 has narrow pointers in these, which few programs use.
_RARE_SPACES = ("270", "271")
# The lowering cuts a space to 32 bits.
_MAY_BE_RARE = re.compile(r"\b(27[01]|[0-9]{8,})\b|-[0-9]|\b0x")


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
            if is_layout(name, value) and not _is_ours(name, value, op):
                yield Unsupported(f"the data layout in '{name}'", op.position), value


def _specification(attribute: DialectAttr) -> str | None:
    body = attribute.body or ""
    if attribute.name == "dlti.dl_spec":
        return body
    long_form = attribute.name == "dlti" and re.fullmatch(r"dl_spec\s*<(.*)>", body, re.DOTALL)
    return long_form[1] if long_form else None


def _is_ours(name: str, value: Attribute, op: Operation) -> bool:
    if isinstance(value, DialectAttr) and (entries := _specification(value)) is not None:
        parts = list(_split("".join(entries.split())))
        is_plain = bool(_PLAIN.fullmatch(entries))
        is_whole = _is_whole([_key_and_value(part)[0] for part in parts], op)
        return is_plain and is_whole and all(_is_our_entry(part, op) for part in parts)
    if not isinstance(value, StringAttr):
        return False
    if name == "llvm.target_triple":
        is_narrow = "x32" in value.value or "ilp32" in value.value
        return value.value.partition("-")[0] in ("", *_ARCHITECTURES) and not is_narrow
    return name == "llvm.data_layout" and (not value.value or _is_our_string(value.value, op))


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


def _key_and_value(entry: str) -> tuple[str, str]:
    """Of `#dlti.dl_spec`, without its spaces."""
    found = re.fullmatch(r"#dlti\.dl_entry<([^,]*),(.*)>|([^=]*)=(.*)", entry)
    return (found[1] or found[3] or "", found[2] or found[4] or "") if found else ("", "")


def _is_our_entry(entry: str, op: Operation) -> bool:
    key, value = _key_and_value(entry)
    first = re.match(r"(?:dense<\[?)?([0-9]{1,9})\b", value)
    if pointer := re.fullmatch(r"index|!llvm\.ptr(?:<([1-9][0-9]*|0)>)?", key):
        numbers = re.findall(r"\b[0-9]\w*", value.partition(":")[0])
        return bool(first) and _is_our_pointer(pointer[1] or "", numbers, op)
    if key == '"dlti.endianness"':
        return value == '"little"'
    if re.fullmatch(r'"dlti\.\w+_memory_space"', key):
        return value.partition(":")[0] == "0"
    if key == '"dlti.mangling_mode"':
        # It is pasted into LLVM's string.
        return re.fullmatch(r'"[a-z]"', value) is not None
    if width := re.fullmatch(r"(?:[su]?i|b?f)([0-9]{1,9})", key):
        return bool(first and _is_natural(min(int(width[1]), _WIDEST_SCALAR), int(first[1])))
    # The rest concern stacks, symbols and types that have no meaning here.
    return key.startswith(('"', "!")) and not key.startswith("!llvm")


def _is_whole(keys: Container[str], op: Operation) -> bool:
    """An integer that a layout leaves out has the alignment of a narrower one."""
    return all(key in keys or not _uses(op, use) for key, use in _NEEDED_ENTRIES.items())


def _is_our_string(layout: str, op: Operation) -> bool:
    components = layout.split("-")
    is_whole = _is_whole([component.partition(":")[0] for component in components], op)
    return is_whole and all(_is_our_component(component, op) for component in components)


def _is_our_component(component: str, op: Operation) -> bool:
    if pointer := re.fullmatch(r"p([1-9][0-9]*|0?):(.*)", component):
        return _is_our_pointer(pointer[1], pointer[2].split(":"), op)
    if number := re.fullmatch(r"([ifv])([0-9]{1,9}):([0-9]{1,9})(:[0-9]+)?", component):
        width = int(number[2]) if number[1] == "v" else min(int(number[2]), _WIDEST_SCALAR)
        return _is_natural(width, int(number[3]))
    return _HARMLESS_COMPONENT.fullmatch(component) is not None


def _is_our_pointer(space: str, bits: Iterable[str], op: Operation) -> bool:
    is_unused = space in _RARE_SPACES and not _uses(op, _MAY_BE_RARE)
    return set(bits) == {"64"} or is_unused


def _uses(op: Operation, pattern: re.Pattern[str]) -> bool:
    """Whether a type or a memory space inside `op` has it. `True` in doubt."""
    inner = [each for each in op.walk() if each.name != "builtin.module"]
    types = {value.type for each in inner for value in (*each.operands, *each.results)}
    types |= {a.type for each in inner for a in each.attributes.values() if isinstance(a, TypeAttr)}
    has_unread = any(UNREAD in each.attributes for each in inner)
    spaces = [a for each in inner for name, a in each.attributes.items() if "space" in name]
    texts = [*map(print_type, types), *map(print_attribute, spaces)]
    return has_unread or any(map(pattern.search, texts))


def _is_natural(width: int, alignment: int) -> bool:
    """Any other alignment changes the size of this type, or of a neighbouring one."""
    return alignment == max(8, 1 << (width - 1).bit_length())
