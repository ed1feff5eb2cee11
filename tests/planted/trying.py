"""A pytest plugin that collects once, and runs the tests for each bug in a process of its own."""

import json
import os
import resource
from pathlib import Path

_MOST_MEMORY = 8 << 30
_SECONDS_TO_COLLECT = 120


def _limit(seconds):
    """A bug may make an import or a test endless, or insatiable."""
    for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_DATA, _MOST_MEMORY)):
        resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def pytest_configure():
    _limit(_SECONDS_TO_COLLECT)


def _run(session, name, tests, seconds, latest):
    os.environ["PLANTED_BUG"] = name
    _limit(60 + 3 * round(seconds))
    items = {item.nodeid: item for item in session.items}
    for item in [items[test] for test in tests if test in items]:
        latest.write_text(item.nodeid)
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        if session.testsfailed:
            os._exit(1)
    os._exit(0)


def pytest_runtestloop(session):
    plan = Path(os.environ["PLANTED_PLAN"])
    latest = plan.with_name("latest.txt")
    for name, (tests, seconds) in json.loads(plan.read_text()).items():
        latest.write_text("collection")
        if not session.testsfailed and not (child := os.fork()):
            _run(session, name, tests, seconds, latest)
        is_caught = session.testsfailed or os.waitpid(child, 0)[1]
        with plan.with_name("outcomes.jsonl").open("a") as file:
            file.write(json.dumps([name, latest.read_text() if is_caught else None]) + "\n")
    return True
