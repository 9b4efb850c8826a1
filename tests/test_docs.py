"""Each page of the docs works as written, from an empty folder, and prints what it shows."""

import re
import shlex

import pytest
from mdit_py_plugins.anchors.index import slugify

from command_line import ROOT, edit, in_process, proofbox, write
from synthetic_shop import write_shop

DOCS = ROOT / "docs"
PAGES = sorted(DOCS.rglob("*.md"))
FENCE = re.compile(r'^(`{3,})(\w*)(?: title="(.+?)")?\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ proofbox (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def fences(page):
    """The language, the file that the title names, and the text of each."""
    return [fence[1:] for fence in FENCE.findall(page.read_text("utf-8"))]


def bare_commands(text):
    lines = [line for line in text.splitlines() if line.startswith("proofbox ")]
    return [shlex.split(line, comments=True)[1:] for line in lines]


def is_slow(words):
    """These fit the shop's models or start a browser, and so need a process of their own."""
    return words[0] == "lab" or "--data" in words or "--browser" in words


def pages_with_commands():
    for page in PAGES:
        commands = bare_commands("".join(text for kind, _, text in fences(page) if kind == "sh"))
        if commands or COMMAND.search(page.read_text("utf-8")):
            marks = [pytest.mark.slow] * any(map(is_slow, commands))
            yield pytest.param(page, id=str(page.relative_to(DOCS)), marks=marks)


def sides(diff):
    lines = diff.splitlines(keepends=True)
    return ("".join(line[1:] or "\n" for line in lines if line[0] != sign) for sign in "+-")


def status_of(said):
    return 1 if said.startswith("The check failed.") else 2 if re.match(r"\S+:\d+: ", said) else 0


@pytest.mark.parametrize("page", list(pages_with_commands()))
def test_a_pages_commands_work(page, tmp_path):
    if "orders.csv" in page.read_text("utf-8"):
        write_shop(tmp_path / "orders.csv")
    for kind, file, text in fences(page):
        if file and kind == "diff":
            edit(tmp_path / file, *sides(text))
        elif file:
            write(tmp_path, {file: text})
        elif kind == "console":
            for command, shown in COMMAND.findall(text):
                said = in_process(*shlex.split(command), cwd=tmp_path, status=status_of(shown))
                said = re.sub(r".*\(first run only\).*\n", "", said)
                start = re.sub(r"(?m)^\.\.\.\n\Z", "", shown)  # a page may leave out the rest
                assert (said if start == shown else said[: len(start)]) == start
        elif kind == "sh":
            for words in bare_commands(text):
                run = proofbox if is_slow(words) else in_process
                # The example audit holds a leak.
                run(*words, cwd=tmp_path, status=1 if words[0] == "audit" else 0)


def test_a_first_lesson_with_a_snippet_and_a_quiz_takes_under_25_lines():
    lesson, quiz = [text for _, file, text in fences(DOCS / "tutorial.md") if file][:2]
    assert "python run" in lesson
    assert "choices" in quiz
    assert (lesson + quiz).count("\n") < 25


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def prose(path):
        return FENCE.sub("", path.read_text("utf-8"))

    outside_code = re.sub("`[^`\n]*`", "", prose(page))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", outside_code):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            assert anchor in map(slugify, re.findall("(?m)^#+ (.*)", prose(target)))
