"""The specs that a command names, and what each comes to."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeGuard

from attrs import evolve, field, frozen

from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Problem, Verdict
from mlir_prove.checker.specs.checking import Outcome, check_spec, held_to
from mlir_prove.checker.specs.files import read_specs, spec_files
from mlir_prove.checker.specs.pdll import Compiler
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.ir.errors import InputError

# The search for a precondition may take as long as so many checks.
SUGGESTION_TIMEOUTS = 6

Finding = Outcome | Problem


@frozen
class Request:
    """`name` picks the specs of that name. `required` is what `--require` asks for."""

    paths: Sequence[Path]
    options: Options
    name: str | None = None
    suggests: bool = False
    required: Verdict | None = None
    compiler: Compiler = field(factory=Compiler)

    def specs(self) -> list[Spec | Problem]:
        return [spec for file in spec_files(self.paths) for spec in self.specs_in(file)]

    @property
    def why_empty(self) -> str:
        """What to say if there are no specs."""
        return f"there is no spec @{self.name.lstrip('@')}" if self.name else "there is no pattern"

    def specs_in(self, file: Path) -> list[Spec | Problem]:
        return [
            Problem.of(spec) if isinstance(spec, InputError) else spec
            for spec in read_specs(file, self.options, self.compiler)
            if isinstance(spec, InputError) or self.name in (None, spec.name, f"@{spec.name}")
        ]

    def finding(self, spec: Spec) -> Finding:
        """It is checked in this process."""
        found = self.judged(spec, checked(spec))
        return searched(spec, found) if self.wants_search(found) else found

    def judged(self, spec: Spec, finding: Finding) -> Finding:
        return held_to(self.required, spec, finding) if isinstance(finding, Outcome) else finding

    def wants_search(self, finding: Finding) -> TypeGuard[Outcome]:
        is_refuted = isinstance(finding, Outcome) and finding.result.verdict is Verdict.REFUTED
        return self.suggests and is_refuted


def checked(spec: Spec) -> Finding:
    try:
        return check_spec(spec)
    except InputError as error:
        return Problem.of(error)


def searched(spec: Spec, refuted: Outcome) -> Outcome:
    """Whatever becomes of the search, the counterexample stays."""
    from mlir_prove.checker.specs.suggest.search import suggest

    found, interruption = [], None
    try:
        for suggestion in suggest(spec, spec.directives.options.timeout * SUGGESTION_TIMEOUTS):
            found.append(suggestion)
    except Exception as error:
        interruption = f"internal error: {type(error).__name__}: {error}"
    return evolve(refuted, was_searched=True, suggestions=tuple(found), interruption=interruption)
