"""Where things are: on a wide screen, on a phone, in a host's layout and on paper."""

from playwright.sync_api import expect

from site_support.sample import SOURCE, output, tea_page

LONG = SOURCE.replace('print("Tea', 'for day in range(60): print("day", day)\nprint("Tea')
WIDE = SOURCE.replace('"in all"', '"in all," + " which is a lot," * 5, "so: VERDICT"')
COLUMN = "display: flex; flex-direction: column; align-items: center"


def test_on_a_wide_screen_a_slider_and_its_effect_are_in_sight_beside_the_code(deploy, visit):
    deploy(tea_page(LONG))
    learner = visit(viewport={"width": 1280, "height": 720})
    learner.page.get_by_role("link", name="The box", exact=True).click()
    slider = learner.box.get_by_role("slider")
    slider.press("End")
    for part in (learner.box, slider, learner.log.locator("mark")):
        expect(part).to_be_in_viewport(ratio=1)
    code = learner.box.locator(".code").bounding_box()
    assert code["x"] + code["width"] <= learner.log.bounding_box()["x"]


def test_on_a_phone_the_end_of_a_long_line_is_on_screen(deploy, visit):
    deploy(tea_page(WIDE))
    learner = visit(viewport={"width": 360, "height": 740})
    expect(learner.log).to_contain_text("VERDICT")
    hidden = "log => [log.scrollWidth - log.clientWidth, log.scrollHeight - log.clientHeight]"
    assert learner.log.evaluate(hidden) == [0, 0]


def test_an_embed_has_room_in_any_layout_and_stays_under_a_sticky_header(deploy, visit, host):
    layouts = ("display: flex", COLUMN, "display: grid; place-items: center", "float: left")
    boxes = "".join(
        f'<div style="{each}"><proof-box lesson="tea"></proof-box></div>' for each in layouts
    )
    header = '<header style="position: sticky; top: 0; z-index: 4; height: 300px"></header>'
    blog = f'<!doctype html><script src="embed.js"></script>{header}{boxes}'
    deploy(tea_page(), **{"blog.html": blog.encode()})
    learner = visit(f"{host.url}blog.html")
    page = learner.page
    learner.wait_for_editor()
    for window, width in [(1280, 864), (360, 344)]:
        page.set_viewport_size({"width": window, "height": 720})
        widths = [each.bounding_box()["width"] for each in page.locator("proof-box").all()]
        assert widths == [width] * len(layouts)

    learner.editor.focus()
    page.evaluate("scrollTo(0, 200)")
    assert page.evaluate("document.elementFromPoint(20, 250).tagName") == "HEADER"


def test_paper_gets_the_whole_code_and_output_and_no_control(deploy, visit):
    deploy(tea_page(LONG))
    learner = visit()
    learner.wait_for_editor()
    answer = learner.page.locator(".task").last
    answer.get_by_role("textbox").fill("x = 1\n" * 70)
    learner.page.emulate_media(media="print")
    expect(learner.box.locator(".code pre")).to_be_visible()
    assert learner.box.locator(".code").inner_text() == LONG
    assert learner.log.inner_text() == output(LONG)
    assert answer.locator(".code").inner_text() == "x = 1\n" * 70
    cut = "all => all.filter(each => each.scrollHeight > each.clientHeight).length"
    assert learner.page.locator(".box, .code, .screen, .log").evaluate_all(cut) == 0
    expect(learner.box.get_by_role("slider")).to_have_count(0)
    expect(learner.page.get_by_role("button")).to_have_count(0)
