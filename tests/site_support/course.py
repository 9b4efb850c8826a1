"""The sample lesson, with what a course of one's own adds to it."""

import dataclasses

from playwright.sync_api import expect

from proofbox.course.model import TASKS_SLOT, Page, box_slot
from site_support.sample import QUIZ, WRITE, snippet, tea_page

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="37" height="20"/>'
IMAGE = '<img alt="A pot" src="art/a%20pot@2x.svg">'


SNIPPETS = (
    snippet("week", "week = sold(7)\nprint('a week')\n", "a week\n", "output", after=("box",)),
    snippet("twice", "week * 2 - week - week\n", "0\n", after=("box", "week")),
    snippet("slip", "print('before')\n1 / 0\n", "before\n", raises=True),
)
PLAIN = Page("plain", "Only words", "", "<p>No code here.</p>", (), ())
QUIZZED = Page("quiz", "Only a quiz", "", TASKS_SLOT, (), (QUIZ,))


def illustrated(folder, slug="tea"):
    """With three snippets, and a picture in its text and in a task."""
    (folder / "pot.svg").write_text(PICTURE)
    page = tea_page(slug=slug)
    return dataclasses.replace(
        page,
        body_html=IMAGE + page.body_html + "".join(box_slot(each.name) for each in SNIPPETS),
        boxes=page.boxes + SNIPPETS,
        tasks=(page.tasks[0], dataclasses.replace(WRITE, question_html=IMAGE)),
        files={"art/a pot@2x.svg": folder / "pot.svg"},
    )


def expect_picture(scope):
    pictures = scope.get_by_alt_text("A pot")
    expect(pictures.first).to_be_visible()
    for picture in pictures.all():
        expect(picture).to_have_js_property("naturalWidth", 37)
