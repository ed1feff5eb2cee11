"""What a compiled program can report about itself."""

from enum import IntEnum, auto


class Note(IntEnum):
    # Undefined behaviour, which ends the run.
    DIVISION = auto()
    OUT_OF_BOUNDS = auto()
    MISALIGNED = auto()
    OVERLAP = auto()
    BAD_EXTENT = auto()
    BAD_FREE = auto()
    BAD_STEP = auto()
    COUNTER_OVERFLOW = auto()
    FAILED_ASSERTION = auto()
    ENDLESS_LOOP = auto()
    # The run ends, and shows nothing.
    SOFT_FAULT = auto()
    OUT_OF_FUEL = auto()
    TOO_LARGE = auto()
    # The run goes on, but the input does not suit a source.
    POISON = auto()
    DOUBT = auto()
    # The run goes on.
    LARGE_BOUNDS = auto()


UNDEFINED = {note for note in Note if note < Note.SOFT_FAULT}
UNFINISHED = {Note.SOFT_FAULT, Note.OUT_OF_FUEL, Note.TOO_LARGE}
