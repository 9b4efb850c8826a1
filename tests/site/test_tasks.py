import pytest
from playwright.sync_api import expect

from site_support.sample import SOURCE, WRITE, output, site_of, tea_page


@pytest.fixture
def predict(learner):
    return learner.page.get_by_role("region", name="Predict")


@pytest.fixture
def write(learner):
    return learner.page.get_by_role("region", name="Write")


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


def test_an_error_in_the_answer_is_shown_and_marked(write):
    check(write, "failed", "x = 1\nx / 0")
    expect(write.locator(".evidence")).to_contain_text("ZeroDivisionError")
    expect(write.locator(".cm-fault")).to_have_text("x / 0")


@pytest.mark.parametrize("code", ["exit()", "import os\nos._exit(0)", ""])
def test_dodging_the_check_does_not_pass(write, code):
    check(write, "failed", code)


def test_an_endless_answer_can_be_interrupted_and_the_box_still_runs(learner, write):
    check(write, "checking", "while True: pass")
    write.get_by_role("button", name="Interrupt").click()
    expect(write.locator(".verdict")).to_have_text("Stopped.")
    expect(write.get_by_role("button", name="Check")).to_be_focused()
    assert learner.run() == output()


def test_hint_and_solution_are_hidden_until_asked_for(write):
    for summary, text in [("Hint", "Divide."), ("Solution", "return sold(days) / days")]:
        expect(write.get_by_text(text)).to_be_hidden()
        write.get_by_text(summary).click()
        expect(write.get_by_text(text)).to_be_visible()


def test_answers_and_ticks_survive_a_reload_but_ticks_not_a_new_box(learner, host, predict, write):
    predict.get_by_role("radio", name="7d").check()
    check(write, "passed", WRITE.solution)
    learner.page.reload()
    expect(predict.get_by_role("radio", name="7d")).to_be_checked()
    expect(predict.get_by_text("Done")).to_be_hidden()
    expect(write.get_by_text("Done")).to_be_visible()

    host.files = site_of(tea_page(SOURCE.replace("£2", "£3")))
    learner.page.reload()
    expect(write).to_have_attribute("data-verdict", "none")
    check(write, "passed")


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
