"""What a learner does most, in Firefox and in WebKit, which is Safari's engine."""

from pathlib import Path

import pytest
from selenium.webdriver.common.keys import Keys

from proofbox.course.model import Course
from proofbox.publish import single_file
from proofbox.runtime.packages import offer_of
from site_support.engines import EngineLearner, firefox, webkit
from site_support.host import hosting
from site_support.sample import output, site_of, tea_page

# Selenium warns about its own WebKitGTK driver.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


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
    button = learner.until(lambda: driver.find_elements("css selector", ".offline button"))[0]
    driver.execute_script("arguments[0].click()", button)
    learner.until(lambda: not driver.find_elements("css selector", ".offline button"))
    host.is_down = True
    learner = EngineLearner(driver, f"{host.url}tea/?offline")
    assert learner.run("import tomllib; print(tomllib.loads('a=1'))") == "{'a': 1}\n"


def test_the_export_runs_from_a_file(driver, tmp_path):
    path = tmp_path / "tea.html"
    path.write_text(single_file(Course((tea_page(),))), "utf-8")
    assert EngineLearner(driver, path.as_uri()).run("print(6 * 7)") == "42\n"


def test_input_numpy_and_a_picture(driver, host):
    folder = Path(__file__).parent.parent / "runtime" / "course"
    offer = offer_of({folder / "proofbox.toml": ["numpy", "pygal", "tzdata"]}, folder)
    host.files = site_of(tea_page(), packages=offer.packages)
    learner = EngineLearner(driver, f"{host.url}tea/")

    guessing = "import random; n = random.random(); print(n); print(input('? '), input('! '), n)"
    learner.run(guessing, "running")
    for prompt, guess in (("? ", "low"), ("! ", "high")):
        learner.until(lambda prompt=prompt: prompt in learner.text("[role=log]"))
        learner.part("[role=log] input").send_keys(guess, Keys.ENTER)
    number, *rest = learner.output_when("done").splitlines()
    assert rest == ["? low", "! high", f"low high {number}"]

    assert learner.run("import numpy; print(numpy.arange(4).cumsum())") == "[0 1 3 6]\n"
    learner.run("import pygal; chart = pygal.Bar(); chart.add('a', [1, 3]); chart")
    learner.until(lambda: learner.part("[role=log] img").get_property("naturalWidth"))
