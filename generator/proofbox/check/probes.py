"""What a box is asked once it has run: unrounded values, further output, its worked examples."""

import ast
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
lazy import doctest

from proofbox.check.values import differences
from proofbox.check.whole_output import WholeOutput, origin_of
from proofbox.figures import After, Unrounded

PROBER = Path(__file__).with_name("prober.py").read_text("utf-8")
type Problem = tuple[int | None, str]  # the box's line, and what is wrong
type Answer = tuple[Any, str]  # a step's value or output, and its error


@dataclass(frozen=True)
class Question:
    mode: str
    steps: list[str]
    problems: Callable[[list[Answer]], Iterator[Problem]]


def probe_for(questions: Sequence[Question]) -> str | None:
    """The code that asks them, and leaves no name of its own in the box."""
    code = f"{PROBER}\nask(box, {[(each.mode, each.steps) for each in questions]!r})"
    return f"exec({code!r}, {{'box': globals()}})" if questions else None


def problems_in(probed: str, questions: Sequence[Question]) -> Iterator[Problem]:
    answers = json.loads(probed.splitlines()[-1]) if questions else []
    for question, answer in zip(questions, answers, strict=True):
        yield from question.problems(answer)


def about_value(wanted: Unrounded) -> Question:
    def problems(answers: list[Answer]) -> Iterator[Problem]:
        ((value, error),) = answers
        if error:
            yield None, f"{origin_of(wanted)} asks for {wanted.expression}, and gets {error}"
            return
        found = differences(wanted.expression, value, wanted.value, wanted.tolerance)
        for name, its, rebuilt in found:
            yield None, f"{name}: the box has {its}, {origin_of(wanted)} has {rebuilt}"

    return Question("eval", [wanted.expression.strip()], problems)


def about_output(wanted: After) -> Question:
    whole, where = WholeOutput(wanted.prints), f"under the After of {origin_of(wanted)}"

    def problems(answers: list[Answer]) -> Iterator[Problem]:
        ((output, error),) = answers
        messages = [error] if error else [fault.message for fault in whole.faults(output)]
        yield from ((None, f"{where}: {message}") for message in messages)

    return Question("exec", [wanted.code], problems)


def about_examples(source: str) -> Iterator[Question]:
    """One for each docstring with `>>>` in it."""
    for node in ast.walk(ast.parse(source)) if ">>>" in source else ():
        match node:
            case ast.Expr(ast.Constant(str(text))) if ">>>" in text:
                yield _about_docstring(text, node.lineno)


def _about_docstring(text: str, line: int) -> Question:
    try:
        found = doctest.DocTestParser().get_examples(text)
    except ValueError as error:
        malformed = [(line, f"the example is not laid out as doctest expects: {error}")]
        return Question("single", [], lambda _: iter(malformed))
    examples = [each for each in found if not each.options.get(doctest.SKIP)]

    def problems(answers: list[Answer]) -> Iterator[Problem]:
        for example, (output, error) in zip(examples, answers, strict=True):
            wanted, got = example.exc_msg or example.want, f"{error}\n" if error else output
            options = sum(option for option, is_on in example.options.items() if is_on)
            if not doctest.OutputChecker().check_output(wanted, got, options):
                says = f"the example says {wanted.strip()!r}, the box gives {got.strip()!r}"
                yield line + example.lineno, says

    return Question("single", [example.source for example in examples], problems)
