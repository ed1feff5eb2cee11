"""A pytest plugin that logs the tests that pass, and their processor time."""

import json
import os

import pytest

_failed = set()


def pytest_runtest_logreport(report):
    if not report.passed:
        _failed.add(report.nodeid)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    os.environ["PLANTED_TEST"], began = json.dumps(item.nodeid), sum(os.times()[:4])
    result = yield
    if item.nodeid not in _failed:
        with open(os.environ["PLANTED_LOG"], "a", encoding="utf-8") as file:
            file.write(f"passed {json.dumps([item.nodeid, sum(os.times()[:4]) - began])}\n")
    return result
