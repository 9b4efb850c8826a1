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


def test_a_value_that_is_not_on_offer_shows_as_such_and_can_be_replaced(typist):
    for literal in ('"45d"', '"30d" + ""', "", '"a # b; c"'):
        typist.editor.fill(f"LAG = {literal}\nprint(LAG)")
        expect(typist.box.get_by_role("slider")).to_have_attribute("aria-valuetext", "other")
        expect(typist.box.get_by_role("switch")).to_be_disabled()
        typist.box.get_by_role("slider").press("End")
        typist.box.get_by_role("slider").press("Home")
        assert typist.code() == 'LAG = "0"\nprint(LAG)'


def test_a_control_leaves_the_rest_of_its_line_alone_and_that_is_never_called_checked(typist):
    source = SOURCE.replace('LAG = "7d"', 'LAG = "7d" ; print("x")')
    typist.editor.fill(source)
    typist.box.get_by_role("slider").press("End")
    assert typist.code() == source.replace('LAG = "7d"', 'LAG = "30d"')
    typist.wait("error", "none")


def test_a_drag_marks_all_that_changed_since_it_began(typist):
    slider, mouse = typist.box.get_by_role("slider"), typist.page.mouse

    def drag(*shares):
        slider.scroll_into_view_if_needed()
        track = slider.bounding_box()
        for step, share in enumerate(shares):
            mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2)
            if not step:
                mouse.down()
        mouse.up()
        return typist.log.locator("mark").all_text_contents()

    assert drag(0.5, 0.02) == ["0"]
    assert drag(0.02, 0.5, 0.98, 0.5, 0.02) == []
    assert drag(0.02, 0.98, 0.5) == ["105"]
    assert drag(0.5, 0.98, 0.5) == []


def test_chart_layers_follow_the_parameters_also_after_a_reload(typist):
    week, month = typist.page.locator("#week"), typist.page.locator("#month")
    expect(week).to_be_visible()
    typist.editor.fill(with_values(LAG="'30d'"))
    typist.page.reload()
    expect(month).to_be_visible()
    expect(week).to_be_hidden()
    typist.box.get_by_role("switch").check()
    expect(month).to_be_hidden()


def test_for_a_value_that_was_not_drawn_a_chart_shows_the_default_and_says_so(typist):
    caption = typist.page.locator("figcaption")
    for source, layer, note in [
        ("print(1)", "#week", 'it shows LAG = "7d", VERSIONED = False.'),
        (with_values(LAG='"30d"', VERSIONED="1"), "#month", "it shows VERSIONED = False."),
    ]:
        typist.editor.fill(source)
        expect(typist.page.locator(layer)).to_be_visible()
        expect(caption).to_contain_text(note)
    typist.editor.fill(with_values(UNIT='"mugs"'))
    expect(caption).to_have_text("The days that count.")
