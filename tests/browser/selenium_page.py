"""The browsers that Playwright cannot drive here, handled through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from .conftest import require

OPEN_TABLE = ".bj-ui[tabindex]:not([data-shut])"
ENTER = "\ue007"  # As WebDriver writes that key.


class Window:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1366, 768)

    def wait_until(self, look):
        """Returns what `look` returns, once that is true."""
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, 120).until(lambda _: look())

    def wait_for(self, script):
        return self.wait_until(lambda: self.driver.execute_script(f"return {script}"))

    def find(self, selector):
        return self.wait_for(f"document.querySelector(`{selector}`)")

    def wait_for_words(self, selector, words):
        self.wait_for(f"document.querySelector(`{selector}`)?.textContent.includes({words!r})")

    def play(self, *moves):
        for move in moves:
            self.find(f"{OPEN_TABLE} .bj-{move}:enabled").click()


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    require(program and driver, "Install Firefox and geckodriver.")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as page:
        yield Window(page)


@contextmanager
def webkit(home):
    """WebKitGTK, which has Safari's engine. It keeps its files and its downloads under `home`."""
    driver = shutil.which("WebKitWebDriver")
    require(driver and shutil.which("Xvfb"), "Install webkit2gtk-driver and xvfb.")
    from selenium import webdriver

    with _screen() as display:
        environment = os.environ | {"DISPLAY": display, "HOME": str(home)}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # Compositing is slow with no GPU.
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as page:
            yield Window(page)


@contextmanager
def _screen():
    """WebKitGTK has no headless mode, so it draws on a screen in memory."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
