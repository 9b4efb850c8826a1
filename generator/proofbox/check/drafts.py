"""A box or a snippet at every setting, in both Pythons: the one path by which code is checked."""

import ast
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofbox.check.bytecode import checked_bytecode
from proofbox.check.cases import Case, cases_of
from proofbox.check.printed import first_difference
from proofbox.check.probes import Problem
from proofbox.check.rounding import saying_nothing
from proofbox.check.running import Ran, each_in_cpython, in_cpython, in_pyodide
from proofbox.course import parameters
from proofbox.course.imports import share_code
from proofbox.course.model import MAIN_BOX, Box, Needs, Variant
from proofbox.render.drafts import BoxDraft, Draft, SnippetDraft
from proofbox.runtime.packages.browser import markers

RERUNS = 3  # a small set can come out in the same order twice by chance


class DraftCheck:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.failures = [self._told({}, problem) for problem in _source_problems(draft)]
        self.cases = [] if self.failures else cases_of(draft)
        self.jobs = [case.job() for case in self.cases]
        self._cpython: list[Ran] = []
        self._reruns: list[Ran] = []

    @staticmethod
    def run_in_cpython(checks: Sequence[DraftCheck]) -> None:
        """Many at once, since a new process costs as much as ten jobs."""
        for check, runs in zip(checks, each_in_cpython([c.jobs for c in checks]), strict=True):
            check._cpython = runs
        # A box must print the same with `python FILE`, where each run orders its sets anew.
        files = [check for check in checks if check._is_rerun()]
        alone = [[replace(check.jobs[0], probe=None)] for check in files]
        for _ in range(RERUNS):
            for check, runs in zip(files, each_in_cpython(alone), strict=True):
                check._reruns += runs

    def _is_rerun(self) -> bool:
        starts_well = bool(self._cpython) and not self._cpython[0].failure
        return isinstance(self.draft, BoxDraft) and starts_well

    def finish(self, pyodide: Sequence[Ran]) -> Box | None:
        """The checked box, unless there are failures. Runs stop short after a timeout."""
        cpython, pyodide = self._cpython, self._as_learners_run_it(pyodide)
        for at, (case, first) in enumerate(zip(self.cases, cpython, strict=False)):
            reruns = self._reruns if at == 0 else []
            problems = _problems(case, first, pyodide[at] if at < len(pyodide) else None, reruns)
            self.failures += [self._told(case.values, problem) for problem in problems]
        is_whole = min(len(cpython), len(pyodide)) == len(self.cases)
        if self.failures or not is_whole or len(self._reruns) < RERUNS * self._is_rerun():
            return None
        self.failures += self._rounding_failures(cpython)
        return None if self.failures else self._box(pyodide)

    def _as_learners_run_it(self, runs: Sequence[Ran]) -> list[Ran]:
        """Our questions may have needed the full edition where the box alone does not."""
        doubtful = [at for at, ran in enumerate(runs) if ran.needs.full and self.jobs[at].probe]
        alone = (
            in_pyodide(replace(self.jobs[at], probe=None) for at in doubtful) if doubtful else []
        )
        again = dict(zip(doubtful, alone, strict=False))
        return [replace(again.get(at, ran), probed=ran.probed) for at, ran in enumerate(runs)]

    def _rounding_failures(self, runs: Sequence[Ran]) -> Iterator[str]:
        pairs = list(zip(self.cases, runs, strict=True))
        found = {number: (case, ran) for case, ran in pairs[::-1] for number in case.rounded(ran)}
        for number in saying_nothing(reversed(found)):
            case, ran = found[number]
            fix = "Print more digits" + ", or put a z in its format" * bool(case.whole)
            message = f"{number.name}: {number.printed} says nothing of {number.value:.6g}. {fix}."
            yield self._told(case.values, (ran.printer_of(number.output_line), message))

    def _box(self, runs: Sequence[Ran]) -> Box:
        draft = self.draft
        pairs = zip(self.cases, runs, strict=True)
        return Box(
            draft.name,
            draft.file_name,
            draft.source,
            draft.parameters,
            tuple(Variant(case.values, ran.output) for case, ran in pairs),
            proof=draft.proof,
            whole=all(case.whole for case in self.cases),
            independent=isinstance(draft, BoxDraft)
            and not share_code(draft.unit.lesson.folder, "rebuild", "findings"),
            after=tuple(each.name for each in draft.earlier),
            raises=_raises(draft),
            needs=Needs.of_all(ran.needs for ran in runs),
            bytecode=self._bytecode(runs),
        )

    def _bytecode(self, runs: Sequence[Ran]) -> str | None:
        """Only for the main box as it opens: each costs a download."""
        draft = self.draft
        if draft.name != MAIN_BOX or not isinstance(draft, BoxDraft) or draft.prelude:
            return None
        defaults = parameters.defaults(draft.parameters)
        ran = runs[[case.values for case in self.cases].index(defaults)]
        return None if ran.needs.full else checked_bytecode(draft.source, ran.output)

    def _told(self, values: parameters.Values, problem: Problem) -> str:
        line, message = problem
        at = f" with {parameters.described(values)}" if values else ""
        return f"{self.draft.place(line)}{at}: {message}"


def _source_problems(draft: Draft) -> Iterator[Problem]:
    """What can be seen without running a box."""
    if not isinstance(draft, BoxDraft):
        return
    try:
        tree = ast.parse(draft.source)
    except SyntaxError as error:
        yield error.lineno, f"SyntaxError: {error.msg}"
        return
    importable = sys.stdlib_module_names.union(*(package.modules for package in draft.offer))
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names]
            for name in names if isinstance(node, ast.Import) else [node.module or "."]:
                if name.split(".")[0] not in importable:
                    allowed = "the standard library only, and what `packages` lists"
                    yield node.lineno, f"imports {name}; a box has {allowed}"
    for parameter in draft.parameters:
        if len(parameters.line_of(parameter.name).findall(draft.source)) != 1:
            yield None, f"needs exactly one line that starts with `{parameter.name} = `"


def _problems(case: Case, first: Ran, browser: Ran | None, reruns: list[Ran]) -> list[Problem]:
    if problem := _ending_problem(case.draft, first, ""):
        return [problem]
    if browser and (problem := _browser_problem(case.draft, first, browser)):
        return [problem]
    if browser and first.output != browser.output:
        reruns = reruns or [in_cpython([case.job()])[0] for _ in range(RERUNS)]
    for again in reruns:
        if problem := _ending_problem(case.draft, again, "on another run, "):
            return [problem]
        if again.output != first.output:
            return [_unlike(first, again, "prints differently on two runs", "first", "then")]
    if browser is None:
        return []
    if first.output != browser.output:
        return [_unlike(first, browser, "prints differently in the browser", *_pythons())]
    in_browser = ((line, f"in Pyodide, {message}") for line, message in case.problems(browser))
    return list(case.problems(first)) or list(in_browser)


def _browser_problem(draft: Draft, first: Ran, browser: Ran) -> Problem | None:
    """For code that ended as it should in the author's Python, which is the newer of the two."""
    if not browser.raised or (first.raised and first.raised_as(browser)):
        return _ending_problem(draft, browser, "in Pyodide, ")
    own, older = _pythons()
    there = f"raises {first.error_name}" if first.raised else "ends well"
    fix = _package_fix(browser) or f". In {own} it {there}, but learners have {older}"
    return browser.failed_at, f"in Pyodide, {browser.failure.removesuffix('.')}{fix}"


def _package_fix(ran: Ran) -> str:
    is_missing = ran.failure.startswith(("ModuleNotFoundError", "There is no "))
    return ". To offer a package, add it to `packages` in lesson.toml" * is_missing


def _pythons() -> tuple[str, str]:
    in_browser = markers()["python_version"]
    return f"CPython {sysconfig.get_python_version()}", f"Pyodide's Python {in_browser}"


def _ending_problem(draft: Draft, ran: Ran, where: str) -> Problem | None:
    if _raises(draft) and ran.raised:
        return None
    if ran.failure:
        fix = _package_fix(ran)
        if not fix and ran.raised and isinstance(draft, SnippetDraft):
            fix = ". If that is meant, add `raises` after `python run`"
        return ran.failed_at, f"{where}{ran.failure.removesuffix('.')}{fix}"
    return (None, f"{where}it is marked `raises`, but ends well") if _raises(draft) else None


def _raises(draft: Draft) -> bool:
    return isinstance(draft, SnippetDraft) and draft.raises


def _unlike(one: Ran, other: Ran, what: str, one_name: str, other_name: str) -> Problem:
    at, ones, others = first_difference(one.output, other.output)
    return one.printer_of(at), f"{what}: {one_name} {ones}, {other_name} {others}"
