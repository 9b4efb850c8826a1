"""A checked lesson, as the pipeline hands it to the site."""

from dataclasses import dataclass
from typing import Literal

BOX_SLOT = "<!--box-->"
TASKS_SLOT = "<!--tasks-->"


@dataclass(frozen=True)
class Choice:
    literal: str  # Python source, such as `"7d"` or `False`
    label: str

    @property
    def as_answer(self) -> str:
        return answer_code(self.literal)


def answer_code(literal: str) -> str:
    """What a task's check runs after, when the learner has picked this value."""
    return f"ANSWER = {literal}"


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    control: Literal["slider", "choice", "switch"]
    choices: tuple[Choice, ...]
    default: str  # a literal


@dataclass(frozen=True)
class Variant:
    values: dict[str, str]  # each parameter's literal
    output: str


@dataclass(frozen=True)
class Box:
    file_name: str
    source: str
    parameters: tuple[Parameter, ...]
    variants: tuple[Variant, ...]


@dataclass(frozen=True)
class Task:
    """The learner's answer runs after the untouched box, and `check` runs after the answer.

    With choices, the answer is the `as_answer` of one. Without, it begins as `starter`.
    """

    title: str
    question_html: str
    hint_html: str
    explanation_html: str
    choices: tuple[Choice, ...]
    starter: str
    solution: str
    check: str


@dataclass(frozen=True)
class Page:
    slug: str
    title: str
    summary: str
    body_html: str  # holds BOX_SLOT, and TASKS_SLOT if there are tasks
    box: Box
    tasks: tuple[Task, ...]
    credit: str  # for the data; plain text, may be empty
    notice: str  # a warning for the top of the page; plain text, may be empty
