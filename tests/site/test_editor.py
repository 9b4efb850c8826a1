from playwright.sync_api import expect

from site_support.sample import SOURCE, output, with_values


def test_typing_before_the_editor_arrives_loses_nothing(visit, host):
    host.hold_python()
    release = host.hold(host.named("assets/editor."))
    learner = visit()
    learner.editor.fill("print(13)")
    learner.page.keyboard.press("ArrowLeft")
    learner.page.keyboard.press("Shift+ArrowLeft")
    release()
    learner.wait_for_editor()
    learner.page.keyboard.type("2")
    assert learner.code() == "print(12)"


def test_a_select_all_outlasts_the_editors_arrival(visit, host):
    host.hold_python()
    release = host.hold(host.named("assets/editor."))
    learner = visit()
    learner.editor.press("ControlOrMeta+a")
    release()
    learner.wait_for_editor()
    learner.page.keyboard.insert_text("a = 1\nb = 2")
    assert learner.code() == "a = 1\nb = 2"


def test_the_data_is_folded_until_the_learner_opens_it(learner):
    expect(learner.editor).to_contain_text("# region Sales by day")
    expect(learner.editor).not_to_contain_text("SALES = [")
    learner.press("Show 203 lines")
    expect(learner.editor).to_contain_text("SALES = [")
    expect(learner.editor).to_be_focused()


def test_the_data_stays_folded_through_a_control_and_a_reset(learner):
    learner.wait_for_editor()
    learner.box.get_by_role("switch").check()
    expect(learner.button("Show 203 lines")).to_be_visible()
    learner.editor.fill("print(1)")
    learner.press("Reset")
    expect(learner.button("Show 203 lines")).to_be_visible()


def test_the_whole_folded_document_can_be_replaced_in_each_way(learner):
    learner.wait_for_editor()
    keyboard = learner.page.keyboard
    edited = with_values(LAG='"30d"')

    def select_all_and(enter):
        return lambda text: (learner.editor.press("ControlOrMeta+a"), enter(text))

    for enter, text in [
        (learner.editor.fill, edited),
        (learner.editor.fill, SOURCE),
        (learner.editor.fill, ""),
        (select_all_and(keyboard.insert_text), edited),
        (select_all_and(keyboard.type), "print(1)"),
    ]:
        learner.press("Reset")
        enter(text)
        assert learner.code() == text


def test_a_long_unfolded_document_can_be_replaced_from_its_middle(learner):
    learner.wait_for_editor()
    learner.editor.fill("x = 1\n" * 3000)
    learner.box.locator(".cm-scroller").evaluate("scroller => scroller.scrollTo(0, 30000)")
    expect(learner.box.locator(".cm-gap").first).to_be_attached()
    learner.editor.fill("y = 2")
    assert learner.code() == "y = 2"


def test_an_error_inside_the_fold_opens_it(learner):
    learner.wait_for_editor()
    learner.editor.fill(SOURCE.replace("(150,", "(oops,"))
    learner.page.reload()
    learner.wait_for_editor()
    learner.run(state="error")
    learner.editor.scroll_into_view_if_needed()
    expect(learner.box.locator(".cm-fault")).to_contain_text("oops")


def test_ctrl_enter_runs_and_adds_no_line(learner):
    learner.wait_for_editor()
    learner.editor.press("ControlOrMeta+Enter")
    learner.wait("done", "live")
    assert learner.output() == output()
    assert learner.code() == SOURCE
