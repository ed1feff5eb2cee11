"""Seeded random tests: quick by default, and long with MLIR_PROVE_SOAK=1."""

import os

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

IS_SOAKING = os.environ.get("MLIR_PROVE_SOAK") == "1"
SEED = int(os.environ.get("MLIR_PROVE_SEED", "0"))


def unhurried(test):
    return pytest.mark.timeout(3600)(test) if IS_SOAKING else test


def seeded(quick, long):
    """Runs a test that many times, each with its own `random`."""

    def decorate(test):
        limits = settings(
            max_examples=long if IS_SOAKING else quick,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        return unhurried(seed(SEED)(limits(given(random=st.randoms(use_true_random=True))(test))))

    return decorate
