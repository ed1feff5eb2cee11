"""The function from evidence to verdict."""

from hypothesis import given
from hypothesis import strategies as st

from mlir_prove.checker.options import ENGINES, Options
from mlir_prove.checker.schedule.evidence import (
    NeverDefined,
    NoAttempt,
    OpenGoal,
    Proof,
    SourceDefined,
    Unfinished,
)
from mlir_prove.checker.schedule.verdict import verdict
from mlir_prove.checker.search.findings import Agreement, RunFailed, SourceRan

PIECES = [
    Proof(is_defined=True),
    Proof(is_defined=False),
    Proof(is_defined=True, is_general=False, limits=("few trips",)),
    OpenGoal("a goal is open"),
    NoAttempt("a loop is odd"),
    SourceDefined(),
    NeverDefined("it divides by zero"),
    Agreement(),
    Agreement(is_trivial=True),
    SourceRan(),
    RunFailed("a run is long"),
    Unfinished(),
]
EVIDENCE = st.lists(st.sampled_from(PIECES), max_size=5)


@given(EVIDENCE, EVIDENCE, st.sampled_from(ENGINES))
def test_more_evidence_never_weakens_it(some, more, engine):
    first, second = (verdict(found, Options(engine=engine)) for found in (some, some + more))
    assert first.verdict.strength <= second.verdict.strength


@given(EVIDENCE)
def test_it_blames_the_budget_only_if_that_ran_out(evidence):
    result = verdict(evidence, Options())
    if result.verdict in ("tested", "unknown"):
        assert ("budget" in result.reason) == (Unfinished() in evidence)


def test_a_proof_counts_only_once_the_source_is_known_to_be_defined():
    assert verdict([Proof(is_defined=False)], Options()).verdict == "unknown"
    assert verdict([Proof(is_defined=False), SourceRan()], Options()).verdict == "proved"


def test_a_run_that_compares_nothing_is_no_test():
    assert verdict([OpenGoal("open"), Agreement(is_trivial=True)], Options()).verdict == "unknown"
