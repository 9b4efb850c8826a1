from dataclasses import replace

import pytest
from playwright.sync_api import expect

from site_support.host import first_files
from site_support.sample import QUIZ, SOURCE, WRITE, output, page_of, site_of, tea_page


def card_of(learner, title):
    return learner.page.get_by_role("region", name=title)


@pytest.fixture
def predict(learner):
    return card_of(learner, "Predict")


@pytest.fixture
def write(learner):
    return card_of(learner, "Write")


def check(card, verdict, code=None):
    if code is not None:
        card.get_by_role("textbox").fill(code)
    card.get_by_role("button", name="Check").click()
    expect(card).to_have_attribute("data-verdict", verdict)
    return card.locator(".verdict").inner_text()


def test_a_choice_gets_evidence_and_then_a_verdict(predict):
    assert check(predict, "none") == "Choose an answer first."
    predict.get_by_role("radio", name="7d").check()
    assert check(predict, "failed") == "Not yet. Some <b>were."
    expect(predict.locator(".evidence")).to_have_text("counted 105")
    predict.get_by_role("radio", name="0").check()
    expect(predict.locator(".verdict")).to_be_hidden()
    assert "No day is that recent." in check(predict, "passed")
    expect(predict.locator(".evidence")).to_have_text("counted 0")


def test_code_is_checked_against_the_untouched_box(learner, write):
    learner.editor.fill("sold = None")
    assert check(write, "failed") == "Not yet. That is not the mean."
    check(write, "passed", f'{WRITE.solution}\nprint("mine")')
    expect(write.locator(".evidence")).to_have_text("mine")


def test_an_error_is_shown_and_marked_also_when_it_comes_under_the_check(write):
    for code, line in [
        ("x = 1\nx / 0", "x / 0"),
        ("def mean(d):\n    return d / 0", "return d / 0"),
    ]:
        assert check(write, "failed", code) == "Not yet. Your code ended with the error above."
        expect(write.locator(".evidence .failure")).to_contain_text("ZeroDivisionError")
        expect(write.locator(".cm-fault")).to_have_text(line)


def test_dodging_the_check_does_not_pass(write):
    for code in ("exit()", "import os\nos._exit(0)", ""):
        check(write, "failed", code)


def test_an_endless_answer_can_be_interrupted_and_the_box_still_runs(learner, write):
    check(write, "checking", "while True: pass")
    write.get_by_role("button", name="Interrupt").click()
    expect(write.locator(".verdict")).to_have_text("Stopped.")
    expect(write.get_by_role("button", name="Check")).to_be_focused()
    assert learner.run() == output()


def test_hint_and_solution_are_hidden_until_asked_for(typist):
    write = card_of(typist, "Write")
    for summary, text in [("Hint", "Divide."), ("Solution", "return sold(days) / days")]:
        expect(write.get_by_text(text)).to_be_hidden()
        write.get_by_text(summary).click()
        expect(write.get_by_text(text)).to_be_visible()


def test_a_quiz_needs_no_python_and_a_pass_tells_the_page(visit, host):
    host.files = site_of(page_of(tasks=(QUIZ, QUIZ)))
    page = visit().page
    page.evaluate("heard = []; addEventListener('proofbox:passed', e => heard.push(e.detail))")
    first, second = page.locator(".task").all()
    first.get_by_role("radio", name="Coffee").check()
    assert check(first, "failed") == "Not yet. Try another answer."
    second.get_by_role("radio", name="Tea").check()
    assert check(second, "passed") == "Correct."
    assert page.evaluate("heard") == [{"lesson": "tea", "task": "Recall", "number": 2}]
    assert first.locator("summary").all_text_contents() == ["Solution"]
    assert not set(first_files()) & set(host.requests)

    page.reload()
    expect(first.get_by_role("radio", name="Coffee")).to_be_checked()
    expect(first).to_have_attribute("data-verdict", "none")
    expect(second).to_have_attribute("data-verdict", "passed")

    host.files = site_of(page_of(tasks=(QUIZ, replace(QUIZ, solution='ANSWER = "Coffee"'))))
    page.reload()
    expect(second).to_have_attribute("data-verdict", "none")


def test_a_task_has_its_setup_and_shows_a_difference_line_by_line(visit, host):
    task = replace(WRITE, after=(), setup="N = 3", check='assert N == 4, "f(1)\\n  gave <3>"')
    host.files = site_of(page_of(tasks=(task,)))
    card = card_of(visit(), "Write")
    assert check(card, "failed") == "Not yet.\nf(1)\n  gave <3>"
    expect(card.get_by_role("link")).to_have_count(0)


def test_a_tick_outlasts_a_new_box_or_check_only_if_the_answer_still_passes(learner, host, write):
    def republish(check):
        lesson = tea_page(SOURCE.replace("£2", "£3"))
        host.files = site_of(replace(lesson, tasks=(replace(WRITE, check=check),)))
        learner.reload()

    check(write, "passed", WRITE.solution)
    learner.page.reload()
    expect(write.get_by_text("Done")).to_be_visible()
    republish("assert mean(30) == sold(30) / 30")
    expect(write.get_by_text("Done")).to_be_visible()
    republish("assert mean(0) == 0")
    learner.run()
    expect(write).to_have_attribute("data-verdict", "none")
    check(write, "failed")


def test_an_answer_has_a_reset_and_follows_a_new_starter_or_title(typist, deploy):
    def republish(**changes):
        deploy(replace(tea_page(), tasks=(replace(WRITE, **changes),)))
        typist.reload()
        field.focus()
        expect(card.locator(".cm-editor")).to_be_visible()

    card = typist.page.locator(".task").last
    field = card.get_by_role("textbox")
    check(card, "none")
    republish(starter="def mean(days): ...")
    expect(field).to_have_text("def mean(days): ...")

    field.fill("mine = 1")
    republish(starter="def mean(days): ...", title="Write it")
    expect(field).to_have_text("mine = 1")
    republish(starter="def mean(days): pass", title="Write it")
    expect(card).to_contain_text("The author has changed this task")
    card.get_by_role("button", name="Reset").click()
    expect(field).to_have_text("def mean(days): pass")
    card.get_by_text("Earlier versions").click()
    card.get_by_role("button", name="Restore").click()
    expect(field).to_have_text("mine = 1")


def test_a_long_answer_grows_its_field(typist):
    card = card_of(typist, "Write")
    card.get_by_role("textbox").fill("x = 1\n" * 30)
    scroller = card.locator(".cm-scroller")
    assert scroller.evaluate("each => each.scrollHeight - each.clientHeight") == 0


def test_every_shipped_task_passes_with_the_solution_that_its_card_shows(visit, host, slugs):
    page = visit(host.url).page
    for slug in slugs:
        page.goto(f"{host.url}{slug}/")
        cards = page.locator(".task").all()
        assert cards
        for card in cards:
            solution = card.locator("details > pre, details > p > strong").last.text_content()
            if card.get_by_role("radio").count():
                card.get_by_role("radio", name=solution, exact=True).check()
                check(card, "passed")
            else:
                check(card, "failed")
                check(card, "passed", solution)
