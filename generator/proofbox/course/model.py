"""A checked course, as the pipeline hands it to the site."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from proofbox.runtime.packages import Package

MAIN_BOX = "box"  # the name of the box that box.py.jinja makes
TASKS_SLOT = "<!--tasks-->"

# What a box's output was held against, beyond being the same in both Pythons.
type Proof = Literal["rebuild", "output", "none"]


def box_slot(name: str) -> str:
    return f"<!--box {name}-->"


@dataclass(frozen=True)
class Choice:
    literal: str  # Python source, such as `"7d"` or `False`
    label: str
    html: str = ""  # the label with its code and formulas, where a quiz lists it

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
class Needs:
    """What some code was seen to need, beyond the runtime's light edition."""

    full: bool = False
    packages: frozenset[str] = frozenset()  # by name

    @staticmethod
    def of_all(several: Iterable[Needs]) -> Needs:
        listed = list(several)
        packages = frozenset({*each.packages for each in listed})
        return Needs(any(each.full for each in listed), packages)


NO_NEEDS = Needs()


@dataclass(frozen=True)
class Box:
    """Anything that runs on a page: a generated box, or a snippet from the text."""

    name: str  # unique on its page
    file_name: str
    source: str
    parameters: tuple[Parameter, ...] = ()
    variants: tuple[Variant, ...] = ()  # none until it is checked
    proof: Proof = "rebuild"
    whole: bool = False  # its rebuild states the whole output, not only the figures
    independent: bool = False  # its rebuild shares no code with what fills its template
    after: tuple[str, ...] = ()  # the boxes that run first, unheard, in this order
    raises: bool = False  # it is meant to end in an error, which is no part of its output
    needs: Needs = NO_NEEDS
    bytecode: str | None = None  # of `source`, in hex

    @property
    def is_snippet(self) -> bool:
        """Only a snippet shows the value of its last expression."""
        return self.proof != "rebuild"


@dataclass(frozen=True)
class Task:
    """Its boxes run untouched and unheard, then `setup`, the learner's answer, and `check`.

    With choices, the answer is the `as_answer` of one. Without, it begins as `starter`. With no
    check, it is right when it is the solution, and no Python is needed.
    """

    title: str
    question_html: str
    hint_html: str  # may be empty, and so may the explanation
    explanation_html: str
    choices: tuple[Choice, ...]
    starter: str
    solution: str
    check: str
    setup: str = ""
    after: tuple[str, ...] = ()  # its own box comes last
    needs: Needs = NO_NEEDS


@dataclass(frozen=True)
class Heading:
    level: int
    anchor: str
    text: str


@dataclass(frozen=True)
class Page:
    slug: str
    title: str
    summary: str  # may be empty
    body_html: str  # holds each box's slot, and TASKS_SLOT if there are tasks
    boxes: tuple[Box, ...]  # in the page's order; may be empty
    tasks: tuple[Task, ...]
    credit: str = ""  # for the data; plain text
    notice: str = ""  # a warning for the top of the page; plain text
    rebuilt: bool = False  # its stored results were held against the raw data
    headings: tuple[Heading, ...] = ()  # for the table of contents
    files: Mapping[str, Path] = field(default_factory=dict)  # by address, relative to the page

    @property
    def needs(self) -> Needs:
        """If only snippets below its first code import packages, those are left out as asides."""
        rest = [box for box in self.boxes[1:] if not (box.is_snippet and box.needs.packages)]
        of_boxes = [box.needs for box in (*self.boxes[:1], *rest)]
        core = Needs.of_all(of_boxes + [task.needs for task in self.tasks])
        return Needs.of_all([core, *(box.needs for box in self.boxes)]) if core.packages else core


@dataclass(frozen=True)
class Course:
    pages: tuple[Page, ...]
    title: str = ""  # each of these is empty unless the author gives it
    summary: str = ""
    stylesheet: str = ""  # its text
    index_html: str = ""
    index_files: Mapping[str, Path] = field(default_factory=dict)
    language: str = "en"
    packages: tuple[Package, ...] = ()  # what the code on any page may import
