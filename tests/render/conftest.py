import pytest

from proofbox.course.lesson import Lesson
from proofbox.course.project import Unit
from proofbox.plumbing.errors import InputError, Mistakes
from proofbox.render.text import check_links, index_text, text_of

OTHER = "# Other\n\n## The *second* part\n"


class Author:
    """Writes lessons/this_one/lesson.md, beside a lesson named other_one."""

    def __init__(self, root):
        self.lessons = root / "lessons"
        self.folder = self.lessons / "this_one"
        self.write("../other_one/lesson.md", OTHER)

    def write(self, name, text=""):
        path = (self.folder / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def read(self, markdown, boxes=None, tasks=False, heading="# Title\n", **results):
        """The text and its mistakes. Its first line is line 2 of the file."""
        self.write("lesson.md", heading + markdown)
        mistakes = Mistakes()
        text = text_of(Unit(Lesson(self.folder), results), boxes or {}, tasks, mistakes)
        other = text_of(Unit(Lesson(self.lessons / "other_one"), {}), {}, False, mistakes)
        self.index = index_text(self.lessons, mistakes)
        check_links({"": [self.index], "this-one": [text], "other-one": [other]}, mistakes)
        try:
            mistakes.require_none()
        except InputError as error:
            return text, str(error).replace("lessons/this_one/", "").splitlines()
        return text, []

    def text(self, markdown, **options):
        text, mistakes = self.read(markdown, **options)
        assert mistakes == []
        return text

    def html(self, markdown, **options):
        return self.text(markdown, **options).html.partition("\n")[2].strip()

    def mistakes(self, markdown, **options):
        return self.read(markdown, **options)[1]


@pytest.fixture
def writer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Author(tmp_path)
