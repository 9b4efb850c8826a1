"""A box or a snippet at one setting, and what it must print and hold there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofbox.check import printed, probes
from proofbox.check.probes import Problem, Question
from proofbox.check.rounding import Rounded
from proofbox.check.running import Ran
from proofbox.check.whole_output import WholeOutput
from proofbox.course import parameters
from proofbox.course.model import MAIN_BOX
from proofbox.figures import After, Expectation, Line, Prints, Unrounded
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown
from proofbox.render.drafts import BoxDraft, Draft, SnippetDraft
from proofbox.runtime import Job


@dataclass(frozen=True)
class Case:
    draft: Draft
    values: parameters.Values
    whole: WholeOutput | None = None
    lines: Sequence[Line] | None = None
    questions: Sequence[Question] = ()

    def job(self, source: str | None = None) -> Job:
        """Runs the draft at this setting, or another source in its place."""
        return Job(
            parameters.with_values(source or self.draft.source, self.values),
            prelude=self.draft.prelude,
            probe=probes.probe_for(self.questions),
            echo=isinstance(self.draft, SnippetDraft),
            offer=self.draft.offer,
        )

    def problems(self, ran: Ran) -> Iterator[Problem]:
        """Of a run that has ended well."""
        if isinstance(self.draft, SnippetDraft):
            yield from _output_block_problems(self.draft, ran.output)
        for found in self._compared(ran.output):
            if isinstance(found, printed.Fault):
                yield ran.printer_of(found.output_line), found.message
        yield from probes.problems_in(ran.probed, self.questions)

    def rounded(self, ran: Ran) -> list[Rounded]:
        return [found for found in self._compared(ran.output) if isinstance(found, Rounded)]

    def _compared(self, output: str) -> Iterator[printed.Fault | Rounded]:
        if self.whole:
            yield from self.whole.faults(output)
            yield from self.whole.rounded
        elif self.lines is not None:
            yield from printed.compared(output, self.lines)


def cases_of(draft: Draft) -> list[Case]:
    if not isinstance(draft, BoxDraft):
        return [Case(draft, {})]
    return [_rebuilt(draft, values) for values in parameters.combinations(draft.parameters)]


def _rebuilt(draft: BoxDraft, values: parameters.Values) -> Case:
    lesson = draft.unit.lesson
    function = "expect" if draft.name == MAIN_BOX else f"expect_{draft.name.replace('-', '_')}"
    where = f"{shown(lesson.folder / 'rebuild.py')}: `{function}`"
    arguments = parameters.as_arguments(values)
    found = lesson.call("rebuild", function, draft.unit.results, **arguments)
    found = found if isinstance(found, list | tuple) else [found]
    if not found or not all(isinstance(each, Expectation) for each in found):
        raise InputError(f"{where} must yield Prints, Line, Unrounded or After (proofbox.figures).")
    prints = [each for each in found if isinstance(each, Prints)]
    lines = [each for each in found if isinstance(each, Line)]
    if prints and lines:
        raise InputError(f"{where} yields both Prints and Line. State every line with Prints.")
    questions = [probes.about_value(each) for each in found if isinstance(each, Unrounded)]
    questions += [probes.about_output(each) for each in found if isinstance(each, After)]
    if values == parameters.defaults(draft.parameters):
        questions += probes.about_examples(draft.source)
    return Case(draft, values, WholeOutput(prints) if prints else None, lines, questions)


def _output_block_problems(draft: SnippetDraft, output: str) -> Iterator[Problem]:
    """Spaces at the end of a line, and empty lines at the end, cannot be seen in a page."""

    def visible(text: str) -> str:
        return "\n".join(line.rstrip() for line in text.rstrip().split("\n"))

    if draft.expected is not None and visible(output) != visible(draft.expected):
        its, stated = printed.first_difference(visible(output), visible(draft.expected))[1:]
        yield None, f"the snippet printed {its}, and its output block has {stated}"
