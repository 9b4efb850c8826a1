import pytest
from playwright.sync_api import expect

from site_support.sample import SOURCE, output, with_values


def test_each_control_rewrites_its_line_and_runs(learner):
    learner.box.get_by_role("slider", name="Look back").press("End")
    learner.box.get_by_role("radio", name="pots").check()
    learner.box.get_by_role("switch", name="Versioned names").check()
    learner.wait("done", "live")
    chosen = {"LAG": '"30d"', "UNIT": '"pots"', "VERSIONED": "True"}
    assert learner.output() == output(**chosen)
    assert learner.code() == with_values(**chosen)
    learner.box.get_by_role("switch").uncheck()
    expect(learner.log).to_contain_text("names agree")


def test_typing_moves_the_controls_and_runs_nothing(learner):
    learner.editor.fill(with_values(LAG='"0"', UNIT='"pots"', VERSIONED="True"))
    expect(learner.box.get_by_role("slider")).to_have_value("0")
    expect(learner.box.get_by_role("slider")).to_have_attribute("aria-valuetext", "0")
    expect(learner.box.get_by_role("radio", name="pots")).to_be_checked()
    expect(learner.box.get_by_role("switch")).to_be_checked()
    learner.wait("idle", "none")


def test_a_parameter_is_recognised_however_it_is_spaced_or_quoted(learner):
    slider = learner.box.get_by_role("slider")
    for line in ("LAG='30d'", 'LAG   =\t"30d"   ', "LAG = '''30d'''", 'LAG = r"30d"'):
        learner.run(SOURCE.replace('LAG = "7d"', line))
        expect(slider).to_have_attribute("aria-valuetext", "30d")
        expect(learner.mark).to_contain_text("equal to the checked output")


def test_of_two_lines_the_control_follows_the_one_that_counts(learner):
    source = 'LAG = "0"\nLAG="30d" # mine\nprint(LAG)'
    learner.editor.fill(source)
    learner.box.get_by_role("slider").press("ArrowLeft")
    expect(learner.log).to_have_text("7d")
    assert learner.code() == source.replace("30d", "7d")


@pytest.mark.parametrize("literal", ['"45d"', '"30d" + ""', "", '"a # b"'])
def test_a_value_that_is_not_on_offer_shows_as_such_and_can_be_replaced(learner, literal):
    learner.editor.fill(f"LAG = {literal}\nprint(LAG)")
    expect(learner.box.get_by_role("slider")).to_have_attribute("aria-valuetext", "other")
    expect(learner.box.get_by_role("switch")).to_be_disabled()
    learner.box.get_by_role("slider").press("Home")
    assert learner.code() == 'LAG = "0"\nprint(LAG)'


def test_chart_layers_follow_the_parameters_also_after_a_reload(learner):
    week, month = learner.page.locator("#week"), learner.page.locator("#month")
    expect(week).to_be_visible()
    learner.editor.fill(with_values(LAG="'30d'"))
    learner.page.reload()
    expect(month).to_be_visible()
    expect(week).to_be_hidden()
    learner.box.get_by_role("switch").check()
    expect(month).to_be_hidden()
