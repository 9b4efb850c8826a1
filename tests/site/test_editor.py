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


def test_a_scripts_select_all_outlasts_a_timer_that_fires_before_the_editor_hears_of_it(typist):
    typist.editor.evaluate("""(content) => {
        const due = [], { setTimeout } = window;
        window.setTimeout = (work) => due.push(work);
        content.focus();
        window.setTimeout = setTimeout;
        getSelection().selectAllChildren(content);  // as Playwright's fill does
        for (const work of due) work();
    }""")
    typist.page.keyboard.insert_text("a = 1")
    assert typist.code() == "a = 1"


def test_the_data_is_folded_until_the_learner_opens_it(typist):
    expect(typist.editor).to_contain_text("# region Sales by day")
    expect(typist.editor).not_to_contain_text("SALES = [")
    typist.press("Show 203 lines")
    expect(typist.editor).to_contain_text("SALES = [")
    expect(typist.editor).to_be_focused()


def test_the_data_stays_folded_through_a_control_and_a_reset(typist):
    typist.box.get_by_role("switch").check()
    expect(typist.button("Show 203 lines")).to_be_visible()
    typist.editor.fill("print(1)")
    typist.press("Reset")
    expect(typist.button("Show 203 lines")).to_be_visible()


def test_the_whole_folded_document_can_be_replaced_in_each_way(typist):
    keyboard = typist.page.keyboard
    edited = with_values(LAG='"30d"')

    def select_all_and(enter):
        return lambda text: (typist.editor.press("ControlOrMeta+a"), enter(text))

    for enter, text in [
        (typist.editor.fill, edited),
        (typist.editor.fill, SOURCE),
        (typist.editor.fill, ""),
        (select_all_and(keyboard.insert_text), edited),
        (select_all_and(keyboard.type), "print(1)"),
    ]:
        typist.press("Reset")
        enter(text)
        assert typist.code() == text


def test_a_long_unfolded_document_can_be_replaced_from_its_middle(typist):
    typist.editor.fill("x = 1\n" * 3000)
    typist.box.locator(".cm-scroller").evaluate("scroller => scroller.scrollTo(0, 30000)")
    expect(typist.box.locator(".cm-gap").first).to_be_attached()
    typist.editor.fill("y = 2")
    assert typist.code() == "y = 2"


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


def offered(field, typed):
    """The completions for what is typed on a new last line."""
    field.press("ControlOrMeta+End")
    field.press("Enter")
    field.press_sequentially(typed)
    options = field.page.get_by_role("option")
    expect(options.first).to_be_visible()
    labels = options.all_text_contents()
    field.press("Escape")
    return labels


def test_own_names_builtins_and_attributes_are_completed(typist):
    typist.editor.fill("import math\nsold = math.floor(2.5)")
    assert offered(typist.editor, "so") == ["sold", "sorted"]
    assert offered(typist.editor, "math.fl") == ["floor"]
    assert offered(typist.editor, "[].app") == ["append"]
    answer = typist.page.locator(".task").get_by_role("textbox")
    assert offered(answer, "SAL") == ["SALES"]


def test_enter_completes_a_name_or_else_ends_the_line_and_tab_always_leaves(typist):
    keyboard, options = typist.page.keyboard, typist.page.get_by_role("option")
    typist.editor.fill("")
    keyboard.type("import re")
    for typed in ("\nenum", "\npass"):
        typist.page.wait_for_timeout(200)  # a list that has only just opened ignores Enter
        keyboard.type(typed)
        expect(options.first).to_be_visible()
        typist.page.wait_for_timeout(200)
        keyboard.press("Enter")
    keyboard.type("pri")
    expect(options.first).to_be_visible()
    keyboard.press("Tab")
    expect(typist.editor).not_to_be_focused()
    assert typist.code() == "import re\nenumerate\npass\npri"


def test_no_list_opens_once_the_focus_has_left(typist):
    typist.editor.fill("")
    typist.page.keyboard.type("pri")
    typist.page.keyboard.press("Tab")
    typist.page.wait_for_timeout(400)
    expect(typist.page.get_by_role("option")).to_have_count(0, timeout=3000)


def test_brackets_and_quotes_close_themselves(typist):
    typist.editor.fill("")
    typist.page.keyboard.type('f([1], "a')
    assert typist.code() == 'f([1], "a")'
