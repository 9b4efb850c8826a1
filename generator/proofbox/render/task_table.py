"""One [[task]] table: its values rendered, and the line of each for messages."""

import re
from typing import Any, NoReturn

from proofbox.course.project import Unit
from proofbox.plumbing.errors import InputError, Mistakes
from proofbox.plumbing.files import read_text
from proofbox.plumbing.paths import shown
from proofbox.plumbing.toml import Section
from proofbox.render.choice_text import choice_html
from proofbox.render.jinja import Source, evaluate, render_plain, render_python
from proofbox.render.text import Text, task_text

KEYS = (
    *("title", "question", "hint", "explanation", "when", "box", "check"),
    *("choices", "answer"),
    *("function", "starter", "solution", "cases", "wrong"),
)


class TaskTable:
    def __init__(
        self, unit: Unit, values: object, text: str, start: int, mistakes: Mistakes
    ) -> None:
        """`start` is where the table begins in `text`, which is the whole file."""
        self._unit, self._text, self._start = unit, text, start
        self._path = unit.lesson.description_file
        self._mistakes = mistakes
        self.texts: list[Text] = []
        self.given = Section(f"{self.place()}: [[task]]", values, KEYS)
        self.given.text("question")

    def __contains__(self, key: str) -> bool:
        return key in self.given.values

    def place(self, key: str = "", line: int = 1) -> str:
        """Of the table, or of a line of one of its values."""
        return f"{shown(self._path)}:{self._line(key) + line - 1}"

    def refuse(self, key: str, fault: str, line: int = 1) -> NoReturn:
        raise InputError(f"{self.place(key, line)}: {fault}")

    def value(self, key: str) -> Any:
        """Of a Jinja expression."""
        return evaluate(self._source(key, self._text_of(key)), self._unit.names)

    def plain(self, key: str, text: str) -> str:
        return render_plain(self._source(key, text), self._unit.names)

    def choice_html(self, text: str) -> str:
        return choice_html(self._source("choices", text), self._unit.names, self._mistakes)

    def html(self, key: str) -> str:
        source, folder = self._source(key, self._text_of(key)), self._unit.lesson.folder
        self.texts.append(task_text(source, self._unit.names, folder, self._mistakes))
        return self.texts[-1].html

    def python(self, key: str, text: str | None = None) -> str:
        source = self._source(key, self._text_of(key) if text is None else text)
        return render_python(source, self._unit.names).strip()

    def pythons(self, key: str) -> list[str]:
        return [self.python(key, text) for text in self.given.texts(key)]

    def _text_of(self, key: str) -> str:
        text = self.given.values.get(key, "")
        if not isinstance(text, str):
            self.given.refuse_value(key, "text in quotes")
        return text

    def _source(self, key: str, text: str) -> Source:
        at = self._text.find(text, self._at(key)) if text else -1
        line = self._line(key) if at < 0 else self._text.count("\n", 0, at) + 1
        return Source(text, self._path, line)

    def _line(self, key: str) -> int:
        return self._text.count("\n", 0, self._at(key)) + 1

    def _at(self, key: str) -> int:
        """Where the key's value begins. TOML drops a line end that follows three quotes."""
        assignment = re.compile(rf"""(?m)^[ \t]*{key} *= *(?:(?:'''|"{{3}})\n)?""")
        found = assignment.search(self._text, self._start) if key else None
        return found.end() if found else self._start


def task_tables(unit: Unit, mistakes: Mistakes) -> list[TaskTable]:
    """Those whose `when` holds."""
    given, tables = unit.lesson.description.tasks, []
    text = read_text(unit.lesson.description_file) if given else ""
    starts = (found.start() for found in re.finditer(r"(?m)^[ \t]*\[\[ *task *\]\]", text))
    for values in given:
        with mistakes.noting():
            table = TaskTable(unit, values, text, next(starts, 0), mistakes)
            if "when" not in table or table.value("when"):
                tables.append(table)
    return tables
