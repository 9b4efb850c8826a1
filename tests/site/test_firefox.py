"""The main path in Firefox, which Playwright cannot drive as Debian ships it."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from proofbox.publish import single_file
from site_support.sample import output, tea_page


@pytest.fixture(scope="module")
def firefox():
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (binary and driver):
        pytest.skip("needs Firefox and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as started:
        yield started


class FirefoxLearner:
    def __init__(self, driver, url):
        driver.get(url)
        self.driver = driver
        self.box = driver.find_element(By.TAG_NAME, "proof-box")

    def until(self, condition):
        return WebDriverWait(self.driver, 60, 0.05).until(lambda _: condition())

    def part(self, selector):
        return self.until(lambda: self.box.shadow_root.find_element(By.CSS_SELECTOR, selector))

    def press(self, action):
        self.part(f"[data-action={action}]").click()

    def output_when(self, state):
        self.until(lambda: self.box.get_attribute("data-state") == state)
        return self.part("[role=log]").get_property("textContent")

    def type_over(self, text):
        self.part(".cm-line").click()
        keys = webdriver.ActionChains(self.driver)
        keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys(text).perform()


def test_run_control_edit_stop_and_reload(firefox, host):
    learner = FirefoxLearner(firefox, f"{host.url}tea/")
    learner.press("run")
    assert learner.output_when("done") == output()
    learner.part("[type=range]").send_keys(Keys.END)
    assert learner.output_when("done") == output(LAG='"30d"')
    assert learner.part(".mark").text == "Live, and equal to the checked output"

    learner.type_over("while True: pass")
    learner.press("run")
    learner.output_when("running")
    learner.press("stop")
    learner.output_when("stopped")
    learner.type_over("import tomllib; print(tomllib.loads('a=1'))")

    firefox.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    host.is_down = True
    learner = FirefoxLearner(firefox, f"{host.url}tea/?offline")
    learner.press("run")
    assert learner.output_when("done") == "{'a': 1}\n"


def test_the_export_runs_from_a_file(firefox, tmp_path):
    path = tmp_path / "tea.html"
    path.write_text(single_file(tea_page()), "utf-8")
    learner = FirefoxLearner(firefox, path.as_uri())
    learner.type_over("print(6 * 7)")
    learner.press("run")
    assert learner.output_when("done") == "42\n"
