"""Every combination of a box's parameters, in both Pythons, against the lesson's rebuild."""

import ast
import itertools
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofbox.check import printed
from proofbox.check.running import Ran, in_cpython
from proofbox.check.values import differences
from proofbox.course import parameters
from proofbox.figures import Line, Unrounded
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown
from proofbox.render.boxes import Draft
from proofbox.runtime import Job

RERUNS = 3  # a small set can come out in the same order twice by chance
Problem = tuple[int | None, str]  # the box's line, and what is wrong


@dataclass(frozen=True)
class Case:
    """One combination of the parameters, and what the rebuild expects of it."""

    values: parameters.Values
    job: Job
    lines: Sequence[Line]
    unrounded: Sequence[Unrounded]


def source_problems(draft: Draft) -> Iterator[Problem]:
    """What can be seen without running the box."""
    try:
        tree = ast.parse(draft.source, feature_version=(3, 11))
    except SyntaxError as error:
        yield error.lineno, f"SyntaxError: {error.msg}"
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names]
            for name in names if isinstance(node, ast.Import) else [node.module or "."]:
                if name.split(".")[0] not in sys.stdlib_module_names:
                    yield node.lineno, f"imports {name}; a box has the standard library only"
    for parameter in draft.parameters:
        if len(parameters.line_of(parameter.name).findall(draft.source)) != 1:
            yield None, f"needs exactly one line that starts with `{parameter.name} = `"


def cases_of(draft: Draft) -> list[Case]:
    return [_case(draft, values) for values in parameters.combinations(draft.parameters)]


def trial_problem(job: Job) -> Problem | None:
    """Whether the box fails, or prints another text when it is run again."""
    first = in_cpython(job)
    if first.failure:
        return first.failed_at, first.failure
    return _unsteadiness(job, first)


def case_problems(case: Case, first: Ran, in_pyodide: Ran) -> Iterator[Problem]:
    if first.failure:
        yield first.failed_at, first.failure
    elif in_pyodide.failure:
        yield in_pyodide.failed_at, f"in Pyodide, {in_pyodide.failure}"
    elif first.output != in_pyodide.output:
        yield _unsteadiness(case.job, first) or _unlike(
            first, in_pyodide, "prints differently in the browser", "CPython", "Pyodide"
        )
    else:
        for fault in printed.faults(first.output, case.lines):
            yield first.printer_of(fault.output_line), fault.message
        yield from _unrounded_problems(case, first, "the box") or _unrounded_problems(
            case, in_pyodide, "in Pyodide, the box"
        )


def _case(draft: Draft, values: parameters.Values) -> Case:
    lesson = draft.unit.lesson
    where = shown(lesson.folder / "rebuild.py")
    arguments = parameters.as_arguments(values)
    figures = list(lesson.call("rebuild", "expect", draft.unit.results, **arguments) or ())
    lines = [figure for figure in figures if isinstance(figure, Line)]
    unrounded = [figure for figure in figures if isinstance(figure, Unrounded)]
    if not figures or len(lines) + len(unrounded) < len(figures):
        raise InputError(f"{where}: `expect` must yield Line and Unrounded, from proofbox.figures.")
    expressions = ", ".join(f"({figure.expression})" for figure in unrounded)
    probe = f"print(__import__('json').dumps([{expressions}], default=str))" if unrounded else None
    job = Job(parameters.with_values(draft.source, values), probe=probe)
    return Case(values, job, lines, unrounded)


def _unsteadiness(job: Job, first: Ran) -> Problem | None:
    for _ in range(RERUNS):
        if (again := in_cpython(job)).output != first.output:
            return _unlike(first, again, "prints differently on two runs", "first", "then")
    return None


def _unlike(one: Ran, other: Ran, what: str, one_name: str, other_name: str) -> Problem:
    pairs = itertools.zip_longest(one.output.split("\n"), other.output.split("\n"))
    at, pair = next((at, pair) for at, pair in enumerate(pairs) if pair[0] != pair[1])
    return one.printer_of(at), f"{what}: {one_name} {pair[0]!r}, {other_name} {pair[1]!r}"


def _unrounded_problems(case: Case, ran: Ran, subject: str) -> list[Problem]:
    values = json.loads(ran.probed.splitlines()[-1]) if case.unrounded else []
    return [
        (None, f"{name}: {subject} has {found}, the rebuild has {rebuilt}")
        for figure, value in zip(case.unrounded, values, strict=True)
        for name, found, rebuilt in differences(
            figure.expression, value, figure.value, figure.tolerance
        )
    ]
