"""The jobs that compare two modules: one that reads them, then one for each function."""

import contextlib
import resource
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from mlir_prove.checker.batch.jobs import Allow, Job
from mlir_prove.checker.batch.pool import hard_limit
from mlir_prove.checker.flags import load_plugins
from mlir_prove.checker.modules import NothingToCheck, Task, Text, labelled, obstacle, plan
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Problem, Result, Verdict
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.shown import Shown

if TYPE_CHECKING:
    from mlir_prove.checker.batch.cache import Cache


@frozen(repr=False)
class Settings(Shown):
    """What all checks of a run share. `memory` is each worker's cap in bytes."""

    options: Options
    function: str | None = None
    memory: int | None = None
    cache: "Cache | None" = None

    def under(self, options: Options) -> "Settings":
        if options == self.options:
            return self
        return evolve(self, options=options, cache=self.cache and self.cache.under(options))


@frozen(repr=False)
class Comparison(Job, Shown):
    """Finds a `Result` for each function, or a `Problem`."""

    before: Text
    after: Text
    settings: Settings

    def run(self, allow: Allow) -> Sequence[object]:
        cache = self.settings.cache
        subject = (type(self).__name__, self.digest) if cache else ()
        try:
            labels = cache.functions_of(*subject) if cache else None
            if labels is None:
                labels = self.labels()
                if cache:
                    cache.keep_functions(labels, *subject)
        except InputError as error:
            return self.unreadable(error)
        checks = [FunctionCheck(self, label) for label in labels if self.covers(label.function)]
        return [check.remembered() or check for check in checks]

    def lost(self, reason: str) -> Result:
        names = self.before.name, self.after.name
        unknown = Result(verdict=Verdict.UNKNOWN, reason=reason, before=names[0], after=names[1])
        return self.presented(unknown)

    @cached_property
    def digest(self) -> str:
        """Stands for both texts and the choice of functions, in the key of each verdict."""
        import hashlib

        subject = self.before, self.after, self.settings.function
        return hashlib.sha256(repr(subject).encode()).hexdigest()

    def tasks(self) -> dict[str, Task]:
        load_plugins(self.settings.options.plugins)
        return _tasks_of(_Same(self))

    def labels(self) -> list[Result]:
        """For each function to check, a result that says where it is but not yet how it fared."""
        return [
            labelled(Result(verdict=Verdict.UNKNOWN, unchanged=task.is_unchanged), task)
            for task in self.tasks().values()
        ]

    def covers(self, function: str) -> bool:
        return True

    def unreadable(self, error: InputError) -> list[object]:
        # Among many pairs, it is enough that one has the function that was asked for.
        if isinstance(error, NothingToCheck) and self.settings.function:
            return []
        return [Problem.of(error)]

    def presented(self, result: Result) -> Result:
        # Whoever hands in two equal functions wants a verdict on them like any other.
        return evolve(result, unchanged=False)


@frozen(repr=False)
class FunctionCheck(Job, Shown):
    comparison: Comparison
    label: Result

    def run(self, allow: Allow) -> Sequence[object]:
        cache = self.comparison.settings.cache
        try:
            task = self.comparison.tasks()[self.label.function]
            result = obstacle(task) or self._checked(task, allow)
        except InputError as error:
            return [Problem.of(error)]
        if cache:
            cache.keep(self._subject, result, task.op_names)
        return [self._presented(result)]

    def lost(self, reason: str) -> Result:
        return self._presented(Result(verdict=Verdict.UNKNOWN, reason=reason))

    @property
    def shared(self) -> Comparison:
        return self.comparison

    def restored(self, outcome: Sequence[object]) -> Sequence[object]:
        return self.comparison.restored(outcome)

    def remembered(self) -> Result | None:
        cache = self.comparison.settings.cache
        result = cache.result_for(self._subject) if cache else None
        return result and self._presented(result)

    @property
    def _subject(self) -> tuple[object, ...]:
        return "texts", self.comparison.digest, self.label.function

    def _checked(self, task: Task, allow: Allow) -> Result:
        settings = self.comparison.settings
        if settings.cache and (kept := settings.cache.result_for_task(task)):
            return kept
        load_engines()
        allow(hard_limit(settings.options.timeout))
        with memory_cap(settings.memory):
            result = _verdict(task, settings.options)
        if settings.cache:
            settings.cache.keep_for_task(task, result)
        return result

    def _presented(self, result: Result) -> Result:
        fields = ("before", "after", "function", "line", "unchanged")
        place = {name: getattr(self.label, name) for name in fields}
        notes = (*result.notes, *self.label.notes)
        return self.comparison.presented(evolve(result, notes=notes, **place))


# One pass's output is the next one's input, and many passes change nothing.
_parsed = lru_cache(maxsize=4)(Text.parsed)


@frozen
class _Same:
    """A key that is found without comparing the texts, which would take time for each function."""

    comparison: Comparison = field(eq=id)


@lru_cache(maxsize=1)
def _tasks_of(key: _Same) -> dict[str, Task]:
    return _tasks(key.comparison.before, key.comparison.after, key.comparison.settings.function)


@lru_cache(maxsize=2)
def _tasks(before: Text, after: Text, function: str | None) -> dict[str, Task]:
    return {task.name: task for task in plan(before, after, function, _parsed)}


@lru_cache(maxsize=64)
def _verdict(task: Task, options: Options) -> Result:
    from mlir_prove.checker.functions import check_function

    assert task.target is not None
    return check_function(task.source, task.target, options)


def load_engines() -> None:
    """Done ahead, this takes none of a function's time, and workers forked later share it."""
    import_module("mlir_prove.checker.functions")


def forget_modules() -> None:
    _parsed.cache_clear()
    _tasks.cache_clear()
    _tasks_of.cache_clear()


@contextlib.contextmanager
def memory_cap(cap: int | None) -> Iterator[None]:
    """Lifted afterwards, so that a compiler which this worker starts does not inherit it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if cap and (soft == resource.RLIM_INFINITY or cap < soft):
        resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
