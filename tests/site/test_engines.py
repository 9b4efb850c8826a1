"""What a learner does most, in Firefox and in WebKit, which is Safari's engine."""

import pytest
from selenium.webdriver.common.keys import Keys

from proofbox.course.model import Course
from proofbox.publish import single_file
from site_support.engines import EngineLearner, firefox, webkit
from site_support.host import hosting
from site_support.sample import output, tea_page


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        started.set_window_size(1200, 900)
        yield started


@pytest.fixture
def light_host(host):
    """Withholds the full edition, so that falling back to it in silence fails."""
    host.files = {name: file for name, file in host.files.items() if "python-full" not in name}
    return host


def test_run_a_control_stop_and_share_on_the_light_edition(driver, light_host):
    learner = EngineLearner(driver, f"{light_host.url}tea/")
    assert learner.run() == output()
    learner.part("[type=range]").send_keys(Keys.END)
    assert learner.output_when("done") == output(LAG='"30d"')
    assert learner.part(".mark").get_attribute("data-mark") == "checked"

    learner.run("while True: pass", "running")
    learner.until(learner.is_busy)
    learner.press("stop")
    learner.output_when("stopped")
    learner.until(lambda: not learner.is_busy())
    assert learner.run("print(6 * 7)") == "42\n"

    learner.press("share")
    learner.until(lambda: "Link copied" in learner.text(".confirmation"))
    field = driver.execute_script(
        "return document.body.appendChild(document.createElement('input'))"
    )
    field.click()
    learner.shortcut("v")
    link = learner.until(lambda: field.get_property("value"))
    assert link.startswith(f"{light_host.url}tea/#code=")
    driver.execute_script("localStorage.clear()")
    driver.get("about:blank")
    learner = EngineLearner(driver, link)
    learner.until(lambda: "someone else" in learner.text(".box"))
    assert learner.run() == "42\n"


def test_an_embed_on_another_origin_runs_on_the_light_edition(driver, light_host):
    light_host.headers["Access-Control-Allow-Origin"] = "*"
    blog = f'<script type="module" src="{light_host.url}embed.js"></script><proof-box lesson="tea">'
    with hosting({"index.html": f"<!doctype html>{blog}</proof-box>".encode()}) as other:
        assert EngineLearner(driver, other.url).run() == output()


def test_the_full_edition_runs_offline(driver, host):
    learner = EngineLearner(driver, f"{host.url}tea/")
    learner.until(lambda: driver.find_element("css selector", ".offline[data-stored=whole]"))
    host.is_down = True
    learner = EngineLearner(driver, f"{host.url}tea/?offline")
    assert learner.run("import tomllib; print(tomllib.loads('a=1'))") == "{'a': 1}\n"


def test_the_export_runs_from_a_file(driver, tmp_path):
    path = tmp_path / "tea.html"
    path.write_text(single_file(Course((tea_page(),))), "utf-8")
    assert EngineLearner(driver, path.as_uri()).run("print(6 * 7)") == "42\n"
