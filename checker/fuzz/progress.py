"""How far a campaign has come, kept beside its findings so that it can go on."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import cattrs
from attrs import define, field

from mlir_prove.checker.fuzz.plan import BATCH
from mlir_prove.checker.storage import locked, replace_file, saving
from mlir_prove.checker.usage import UsageError

_FILE = ".campaigns.json"


@define
class Progress:
    """Each program below `drawn` is counted in `outcomes`, but for the `unfinished` ones."""

    drawn: int = 0
    unfinished: list[int] = field(factory=list)
    outcomes: dict[str, int] = field(factory=dict)
    processor_seconds: float = 0.0

    def batches(self, limit: int | None) -> Iterator[list[int]]:
        """The numbers that are still to be tried, up to `limit`."""
        left = [number for number in self.unfinished if limit is None or number < limit]
        yield from (list(numbers) for _, numbers in groupby(left, lambda n: n // BATCH))
        while limit is None or self.drawn < limit:
            end = (self.drawn // BATCH + 1) * BATCH
            numbers = list(range(self.drawn, min(end, limit or end)))
            self.drawn, self.unfinished = numbers[-1] + 1, self.unfinished + numbers
            yield numbers

    def count(self, number: int, outcome: str) -> None:
        self.outcomes[str(outcome)] = self.outcomes.get(outcome, 0) + 1
        self.unfinished.remove(number)

    def __str__(self) -> str:
        outcomes = Counter(self.outcomes)
        tally = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
        return f"{outcomes.total()} programs: {tally}"


def processor_seconds() -> float:
    """Of this process, and of the workers and compilers that have ended."""
    return sum(os.times()[:4])


def read_progress(folder: Path) -> dict[str, Progress]:
    """Of each campaign that has used the folder. Raises `UsageError`."""
    file = folder / _FILE
    try:
        return cattrs.structure(json.loads(file.read_bytes()), dict[str, Progress])
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError, AttributeError, cattrs.BaseValidationError) as error:
        raise UsageError(f"cannot read the progress in {file}: {error}") from None


def save_progress(folder: Path, campaign: str, progress: Progress) -> None:
    with saving(folder / _FILE), locked(folder):
        campaigns = read_progress(folder) | {campaign: progress}
        replace_file(folder / _FILE, json.dumps(cattrs.unstructure(campaigns), indent=1) + "\n")
