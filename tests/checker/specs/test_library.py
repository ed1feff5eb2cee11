"""Every spec that ships gets the verdict that it expects."""

import pytest

from checker.options import Options
from checker.specs import check_file
from checker.specs.files import is_spec_file
from tests.environment import ROOT

FILES = sorted(filter(is_spec_file, (ROOT / "specs").rglob("*")))


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT / "specs")))
def test_file_gets_its_verdicts(path):
    outcomes = check_file(path, Options(timeout=60))
    assert [str(outcome) for outcome in outcomes if not outcome.is_as_expected] == []
