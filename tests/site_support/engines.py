"""Firefox and WebKit under Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from site_support.learner import PATIENCE_MILLISECONDS


@contextmanager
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


@contextmanager
def webkit():
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    if not (binary and driver and shutil.which("Xvfb")):
        pytest.skip("needs the Debian packages webkit2gtk-driver and xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(binary)
    options.add_argument("--automation")
    with _screen() as display:
        # With no graphics card, compositing would paint through a slow emulation of one.
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(options, service) as started:
            yield started


@contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class EngineLearner:
    """`Learner`, for these two."""

    def __init__(self, driver, url):
        driver.get(url)
        self.driver = driver
        self.box = driver.find_element(By.TAG_NAME, "proof-box")

    def until(self, condition):
        wait = WebDriverWait(
            self.driver, PATIENCE_MILLISECONDS / 1000, 0.05, [StaleElementReferenceException]
        )
        return wait.until(lambda _: condition())

    def part(self, selector):
        find = "return arguments[0].shadowRoot?.querySelector(arguments[1])"
        return self.until(lambda: self.driver.execute_script(find, self.box, selector))

    def click(self, selector):
        part = self.part(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", part)
        webdriver.ActionChains(self.driver, duration=0).click(part).perform()

    def press(self, action):
        self.click(f"[data-action={action}]")

    def output_when(self, state):
        self.until(lambda: self.box.get_attribute("data-state") == state)
        return self.text("[role=log]")

    def text(self, selector):
        return self.part(selector).get_property("textContent")

    def type(self, text):
        webdriver.ActionChains(self.driver).send_keys(text).perform()

    def shortcut(self, key):
        keys = webdriver.ActionChains(self.driver)
        keys.key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def run(self, source=None, state="done"):
        """Press Run, after typing one line over the code if it is given. Returns the output."""
        if source is not None:
            self.click(".cm-line")
            self.shortcut("a")
            self.type(source)
        self.press("run")
        return self.output_when(state)

    def is_busy(self):
        """Whether the browser uses more of the processor than an idle one, for half a second."""
        before = self._processor_seconds()
        time.sleep(0.5)
        return self._processor_seconds() - before > 0.025

    def _processor_seconds(self):
        total = 0
        for process in psutil.Process(self.driver.service.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:2])
        return total
