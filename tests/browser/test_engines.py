"""A whole game in Firefox and in WebKit, the engine of Safari. Playwright drives only its own builds of those."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.support.wait import WebDriverWait

from browser.networks import program

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("browser")]
_REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)
_NOTE_ERRORS = """window.errors = [];
for (const name of ['error', 'unhandledrejection', 'securitypolicyviolation'])
    addEventListener(name, event => errors.push(String(event.message ?? event.reason ?? event.blockedURI)));"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("fission.autostart", False)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | settings)
        yield stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_list_is_brought_and_a_game_is_played_to_its_end(pond, engine):
    server = pond("--decklist", "coots.txt", "--seats", "human,random")
    with engine() as driver:
        wait = WebDriverWait(driver, 60, 0.2, _REDRAWN).until

        def find(selector):
            return wait(lambda _: driver.find_element("css selector", selector))

        def click(selector):
            wait(lambda _: find(selector).click() or True)

        def holds(script):
            wait(lambda _: driver.execute_script(f"return {script}"))

        driver.set_window_size(1280, 800)
        driver.get(server.link)
        driver.execute_script(_NOTE_ERRORS)
        find("[data-key=name]").send_keys("Ann")
        click(".join button")
        click("[data-key='Bring your own list']")
        find("textarea").send_keys("Teal", webdriver.Keys.ENTER, "Smew")
        click("[data-key='Use this list']")
        holds("document.querySelector('.seating').textContent.includes('Ann’s list')")
        click("[data-key='Start the game']")
        click(".held .card.lit[aria-label^=Teal]")
        holds("document.querySelector('.held .card img')?.naturalWidth")
        click(".choices .main")
        holds("document.querySelectorAll('.held .card').length === 1")
        assert driver.execute_script("return errors") == []

        driver.refresh()
        driver.execute_script(_NOTE_ERRORS)
        click(".held .card.lit[aria-label^=Smew]")
        click(".choices .main")
        assert "Ann" in wait(lambda _: find(".result").text)
        assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        assert driver.execute_script("return errors") == []
