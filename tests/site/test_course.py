"""A course's own title, text and look, and its first page."""

import dataclasses
import re

import pytest
from playwright.sync_api import expect

from proofbox.plumbing.errors import InputError
from site_support.course import IMAGE, PLAIN, QUIZZED, expect_picture, illustrated
from site_support.sample import QUIZ, page_of, site_of, snippet, tea_page


def claims(*pages):
    index = site_of(*pages)["index.html"].decode()
    found = re.search('<section class="claims".*</section>', index, re.DOTALL)
    return " ".join(found[0].split()) if found else ""


def test_the_courses_settings_reach_every_page(visit, host, tmp_path):
    lesson = illustrated(tmp_path)
    host.files = site_of(
        lesson,
        PLAIN,
        title="Tea <301>",
        summary="Leaves & water.",
        language="pt-BR",
        stylesheet=':root { --accent: rgb(1, 2, 3) } a::after { content: "</style><img>" }',
        index_html=f"<h1>Welcome</h1>{IMAGE}",
        index_files=lesson.files,
    )
    learner = visit(host.url)
    page = learner.page
    expect(page).to_have_title("Tea <301>")
    expect(page.locator("h1")).to_have_text("Welcome")
    expect(page.locator("h1 + p")).to_have_text("Leaves & water.")
    expect_picture(page)
    assert page.locator("img").count() == 1
    for address, title in [("licences.html", "Licences and credits"), ("tea/", "Counting tea")]:
        page.goto(host.url + address)
        expect(page).to_have_title(f"{title} · Tea <301>")
        expect(page.get_by_role("banner")).to_contain_text("Tea <301>")
        expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    expect_picture(page)
    expect(learner.button("Run")).to_have_css("background-color", "rgb(1, 2, 3)")


def test_a_quiz_shows_as_passed_and_a_course_without_code_loads_no_python(visit, host):
    host.files = site_of(PLAIN, QUIZZED)
    page = visit(host.url, service_workers="allow").page
    expect(page.locator(".facts")).to_have_text("1 task")
    page.get_by_role("link", name=QUIZZED.title).click()
    (right,) = [choice for choice in QUIZ.choices if choice.as_answer == QUIZ.solution]
    page.get_by_role("radio", name=right.label).check()
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".offline")).to_have_attribute("data-stored", "whole")
    page.go_back()
    expect(page.locator(".facts")).to_have_text("1 task, 1 passed")
    expect(page.locator(".ticks [data-passed]")).to_have_text(f"{QUIZ.title}: passed")
    assert not [name for name in host.requests if name.startswith("assets/")]


def test_the_index_claims_only_what_the_course_has():
    figures = tea_page()
    whole = dataclasses.replace(figures.boxes[0], whole=True, independent=True)
    whole = dataclasses.replace(figures, slug="whole", boxes=(whole,), rebuilt=True)
    given, bare = snippet("a", "print(1)", "1\n", "output"), snippet("b", "print(1)", "1\n")
    sayings = {
        "against a second calculation": [claims(figures), claims(whole)],
        "shares no code": [claims(whole)],
        "That covers its whole output": [claims(whole)],
        "That covers every figure": [claims(figures)],
        "It draws its figures from results that were checked": [claims(whole)],
        "that judges your answer": [claims(figures), claims(whole)],
        "No second calculation": [claims(page_of(given)), claims(page_of(bare))],
        "the author wrote down": [claims(page_of(given))],
        "the author's word": [claims(QUIZZED)],
    }
    courses = {course for each in sayings.values() for course in each}
    for saying, true_of in sayings.items():
        assert {course for course in courses if saying in course} == set(true_of), saying
    assert all("It is not checked." in course for course in courses)
    assert "For 1 of the 2 boxes" in claims(figures, whole)
    assert "In 1 of the 2 lessons" in claims(figures, whole)
    assert "For 1 of the 2, that is also" in claims(page_of(given, bare))
    assert claims(PLAIN) == ""


def test_an_authors_file_never_replaces_one_of_the_sites(tmp_path):
    (tmp_path / "embed.js").touch()
    with pytest.raises(InputError, match=r"embed\.js would replace the site's own embed\.js"):
        site_of(PLAIN, index_files={"embed.js": tmp_path / "embed.js"})
