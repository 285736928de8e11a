"""The main job in Firefox and WebKit. These run only with --other-browsers, and then fail without them."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.browser.pages import FIND_FAULTS, WALKED_MAP
from tests.server import Server
from webapp.resources import SAMPLES

# Selenium's own WebKit driver calls Selenium in a deprecated way.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

SIZES = {"desktop": (1280, 900), "phone": (500, 900)}  # a window can't be made much narrower


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"These tests need {names[0]} on PATH."
    return found


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def webkit(_downloads):
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def user(request, server, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        downloads = tmp_path_factory.mktemp("downloads")
        for driver in request.param(downloads):
            yield User(driver, server.url, downloads if request.param is firefox else None)


class User:
    def __init__(self, driver, url, downloads):
        self.driver, self.url, self.downloads = driver, url, downloads

    def until(self, holds, seconds=60):
        """WebKit's driver may raise while a page is being replaced."""
        return WebDriverWait(self.driver, seconds, 0.05, [WebDriverException]).until(lambda _: holds())

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def open(self, path):
        self.driver.get(path if "://" in path else self.url + path)
        self.until(lambda: self.script("return document.readyState") == "complete")

    def click(self, selector):
        self.script("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        self.find(selector).click()

    def sees(self, text, selector="#status"):
        read = "return document.readyState === 'complete' && document.querySelector(arguments[0])?.textContent"
        self.until(lambda: text in (self.script(read, selector) or ""))

    def report(self):
        """WebKit's driver can't save a file, so there the link's address is fetched by the page."""
        link = "a[href$='/report']"
        if self.downloads:
            for old in self.downloads.iterdir():
                old.unlink()
            self.click(link)
            return self.until(lambda: "".join(path.read_text("utf-8") for path in self.downloads.glob("*.csv")))
        fetch = "fetch(arguments[0].href).then((reply) => reply.text()).then(arguments[1])"
        return self.driver.execute_async_script(fetch, self.find(link))


@pytest.mark.parametrize("size", SIZES)
def test_upload_watch_to_day_9_and_download(user, size):
    user.driver.set_window_size(*SIZES[size])
    user.open("/")
    user.find("#config").send_keys(str(SAMPLES / "gold" / "seven_dwarves.txt"))
    user.click("form[enctype] button")
    user.sees("Ready to start")
    user.script("window.asked = []; addEventListener('htmx:after:request', ({target}) => asked.push(target.id), true)")
    for day, vault in enumerate([0, 3, 6, 6, 6, 6, 9, 9, 9, 10]):
        user.click("#next")
        user.sees(f"Day {day}:")
        assert user.find("#vault").text == str(vault)
    user.until(lambda: user.script("return asked").count("moves") == 10)  # each click was a request of htmx's
    user.open(f"{user.driver.current_url}?day=0")
    assert user.script(f"return ({FIND_FAULTS})(arguments[0])", WALKED_MAP) == []
    assert user.report().splitlines()[6] == "6,false,false,true,,,,,,,Azaghâl,Balin,Dís,9"


@pytest.mark.parametrize("who", ["owner", "viewer"])
def test_play_at_25x_goes_past_day_100_and_the_buttons_live_on(user, who, tmp_path):
    (tmp_path / "long.txt").write_text("1\n1\nOri\n1\n1 130")
    user.driver.set_window_size(*SIZES["desktop"])
    user.open("/")
    user.find("#config").send_keys(str(tmp_path / "long.txt"))
    user.click("form[enctype] button")
    user.sees("Ready to start")
    if who == "viewer":  # whose address changes with every day
        user.click(".menu:has([action$='/share']) summary")
        user.click("[action$='/share'] button")
        user.open(user.find("#share-link").get_attribute("value"))
    Select(user.find("#speed")).select_by_value("25")
    user.click("#play")
    user.sees("Day 130: completed")
    user.click("#previous")
    user.sees("Day 129:")
    assert not user.find("#banner").is_displayed()


def test_a_draft_a_reload_and_a_life_edit(user):
    user.open("/hatchery")
    user.click("form[enctype] button")
    user.sees("Quarter 1")
    user.click("#hire")
    user.find("#technicians-1-name").clear()
    user.find("#technicians-1-name").send_keys("Zed", Keys.ENTER)
    user.find("#sell-0").send_keys("25")
    user.sees("50 of 90 days", "#outlook")
    user.driver.refresh()
    user.sees("Zed", "#picture")
    user.sees("Quarter 1")

    user.open("/life")
    user.click("form[enctype] button")
    user.sees("100x100", "#position")
    for control, status in [
        ("#canvas", "1 cell"),
        ("#undo", "0 cells"),
        ("#redo", "1 cell"),
        ("[value=next]", "Step 1"),
    ]:
        user.click(control)
        user.sees(status)
