"""The `repr` of the attrs classes that every check loads."""

from attrs import fields


class Shown:
    """Gives the text that attrs would. Generating that method is a third of a class's cost."""

    __slots__ = ()

    def __repr__(self) -> str:
        names = [declared.name for declared in fields(type(self)) if declared.repr]  # type: ignore[arg-type]
        return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"
