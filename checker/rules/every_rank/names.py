"""The names that `...` makes. A higher rank may make one that the rule already has."""

import re

from mlir_prove.checker.rules.every_rank.errors import NotCovered, Positional
from mlir_prove.checker.rules.snippets import code_of

_NAME = re.compile(r"(?P<name>[%!#]?[A-Za-z_$][\w$]*)(?P<repeats>\.\.\.)?")
_NUMBER = re.compile(r"[0-9$]+")


def require_distinct_names(text: str, axes: int) -> None:
    """Those of the first `axes` axes have been spelt out, so any clash among them has shown."""
    plain, families = set(), {}
    for found in _NAME.finditer(code_of(text)):
        name = found["name"]
        if not found["repeats"]:
            plain.add(name)
        elif name.startswith("%"):
            families[f"{name}_$"] = found[0]
        elif name.startswith(("!", "#")) and "$" in name:
            raise NotCovered(f"{found[0]} couples axes, as it names another alias for each")
        elif "$" in name:
            families[name] = found[0]
    stems: dict[str, str] = {}
    for family, written in families.items():
        # `d$` and `d1$` both make `d10`. Two packs never meet, as `_` sets their numbers apart.
        stem = family if family.startswith("%") else _NUMBER.sub("$", family)
        if stems.setdefault(stem, written) != written:
            raise NotCovered(f"{stems[stem]} and {written} may make one name at a higher rank")
        first, *rest = map(re.escape, family.split("$"))
        members = re.compile(f"{first}([0-9]+)" + "(?:\\1)".join(rest))
        for name in sorted(plain):
            if (member := members.fullmatch(name)) and int(member[1]) >= axes:
                raise Positional(f"{name} is also a name that {written} makes at a higher rank")
