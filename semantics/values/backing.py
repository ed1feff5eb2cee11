"""Where a tensor's elements are kept, for the few ops through which that shows."""

from attrs import evolve, field, frozen

from mlir_prove.semantics.terms.node import FALSE, TRUE, Term


@frozen
class Storage:
    """A buffer that holds a tensor where `guard` does: a `Life`, or a `Mirror` of a memref."""

    guard: Term = field(default=TRUE, kw_only=True)


@frozen
class Life(Storage):
    """The unnamed buffer of a tensor, which `dealloc_tensor` frees.

    One that is not sure to be on the heap may be a constant, or be folded into one.
    """

    name: str
    is_on_heap: bool

    @property
    def freed_slot(self) -> str:
        return f"{self.name} is freed"

    @property
    def maybe_freed_slot(self) -> str:
        return f"{self.name} may be freed"


@frozen
class Backing:
    """A tensor is kept in its `certain` storage. Bufferization may put it in a `possible` one."""

    certain: tuple[Storage, ...] = ()
    possible: tuple[Storage, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.certain or self.possible)

    def __or__(self, other: "Backing") -> "Backing":
        certain, possible = self.certain + other.certain, self.possible + other.possible
        return Backing(tuple(dict.fromkeys(certain)), tuple(dict.fromkeys(possible)))

    @property
    def storages(self) -> tuple[Storage, ...]:
        return self.certain + self.possible

    def derived(self) -> "Backing":
        """That of a tensor which is computed in place from this one, or is a view of it."""
        return Backing(possible=self.storages)

    def under(self, condition: Term) -> "Backing":
        def guarded(storages: tuple[Storage, ...]) -> tuple[Storage, ...]:
            found = [evolve(storage, guard=storage.guard & condition) for storage in storages]
            return tuple([storage for storage in found if storage.guard is not FALSE])

        return Backing(guarded(self.certain), guarded(self.possible))


UNBACKED = Backing()
