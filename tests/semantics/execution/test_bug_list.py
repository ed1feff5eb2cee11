"""The list in docs/bugs-found.md says what the specs and the runs bear out."""

import re
from collections import Counter
from typing import NamedTuple

from tests.environment import ROOT
from tests.semantics.execution.bug_runs import RUNS
from tests.semantics.execution.bug_specs import SPECS

PAGE = (ROOT / "docs" / "bugs-found.md").read_text()


class Row(NamedTuple):
    number: str
    passes: str
    fault: str
    links: str
    confirmation: str
    report: str
    found: str

    @property
    def specs(self):
        paths = [(ROOT / "docs" / link).resolve() for link in re.findall(r"\((.*?)\)", self.links)]
        by_path = {spec.path: spec for spec in SPECS.values()}
        return [by_path[path] for path in paths]


ROWS = [Row(*line[2:-2].split(" | ")) for line in re.findall(r"^\| \d+ \|.*", PAGE, re.MULTILINE)]


def test_the_rows_are_numbered_and_counted():
    assert [int(row.number) for row in ROWS] == [*range(1, len(ROWS) + 1)] != []
    stated = re.findall(r"^\| (unaided|from a report) \| (\d+) \| (\d+) \|$", PAGE, re.MULTILINE)
    kinds = [row.found.partition(":")[0] for row in ROWS]
    unreported = Counter(
        kind for kind, row in zip(kinds, ROWS, strict=True) if row.report == "none found"
    )
    assert stated == [(kind, str(n), str(unreported[kind])) for kind, n in Counter(kinds).items()]
    assert all(row.report == "none found" or "](https://" in row.report for row in ROWS)


def test_each_row_has_specs_of_its_own_for_its_passes():
    for row in ROWS:
        assert row.specs, row
        for spec in row.specs:
            assert any(name in spec.flags for name in re.findall(r"`--(.*?)`", row.passes)), row
    assert max(Counter(spec.path for row in ROWS for spec in row.specs).values()) == 1


def confirmation_of(spec):
    if (run := RUNS.get(spec.path.stem)) is None:
        return "reading"
    if spec.is_tosa:
        return "reference model"
    return "runner" if run.runs_source else "runner, target only"


def test_each_row_claims_the_run_that_is_made():
    for row in ROWS:
        claimed = re.split("[:;]", row.confirmation)[0]
        assert {confirmation_of(spec) for spec in row.specs} == {claimed}, row
