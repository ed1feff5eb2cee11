"""Reports that go to files."""

from argparse import Namespace, _ArgumentGroup

from checker.results import Report


def add_flags(group: _ArgumentGroup) -> None:
    pass


def write(report: Report, arguments: Namespace) -> None:
    pass
