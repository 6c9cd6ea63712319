"""Decks to test, and one way to drive both Chromium and an old Firefox."""

import os
import socket

import pytest

FIREFOX_SETTINGS = {
    "security.fileuri.strict_origin_policy": True,  # as readers have it
    "network.dns.disabled": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "ui.systemUsesDarkTheme": 0,
}
FONTS = "() => document.body.offsetWidth && document.fonts.ready.then(() => true)"


@pytest.fixture(scope="session")
def decks(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    course.build("--theme", "slides", "-o", folder)
    return folder


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    if not (path := os.environ.get("CHALKUP_FIREFOX")):
        pytest.skip("these tests need Firefox: set CHALKUP_FIREFOX to its program")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")
        driver = Marionette(
            bin=path, port=port, headless=True, gecko_log=log, prefs=FIREFOX_SETTINGS
        )
    driver.start_session()
    yield driver
    driver.cleanup()


class Reader:
    def open(self, page, width=1280, height=720):
        self.load(page.as_uri(), width, height)
        self.run(FONTS)
        return self

    def until(self, condition):
        assert self.run(f"""async () => {{
          for (let tries = 0; tries < 750 && !({condition}); tries++)
            await new Promise(resolve => setTimeout(resolve, 20));
          return Boolean({condition});
        }}"""), condition

    def style(self, selector, name):
        find = "([selector, name]) => getComputedStyle(document.querySelector(selector))[name]"
        return self.run(find, [selector, name])

    def texts(self, selector):
        return self.run("selector => chalkup.all(selector).map(e => e.textContent)", selector)


class InChromium(Reader):
    def __init__(self, tab):
        self.tab, self.run = tab, tab.evaluate

    def load(self, address, width, height):
        self.tab.set_viewport_size({"width": width, "height": height})
        self.tab.goto(address)

    def click(self, selector):
        self.tab.locator(selector).first.click()

    def press(self, key):
        self.tab.keyboard.press(key)


class InFirefox(Reader):
    def __init__(self, driver):
        self.driver = driver

    def load(self, address, width, height):
        # A window has a least width, but the page inside it can be given any size.
        size = """const style = `min-width: ${arguments[0]}px; max-width: ${arguments[0]}px;
          min-height: ${arguments[1]}px; max-height: ${arguments[1]}px`;
          gBrowser.selectedBrowser.style.cssText = style"""
        self.driver.set_window_rect(width=max(width, 600), height=height + 200)
        with self.driver.using_context("chrome"):
            self.driver.execute_script(size, [width, height])
        self.driver.navigate("about:blank")
        self.driver.navigate(address)
        self.until(f"innerWidth == {width} && innerHeight == {height}")

    def run(self, function, argument=None):
        return self.driver.execute_script(
            f"return ({function})(arguments[0])", [argument], sandbox=None
        )

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def press(self, key):
        from marionette_driver.keys import Keys

        name = "".join(f"_{letter}" if letter.isupper() else letter for letter in key)[1:].upper()
        code = getattr(Keys, name) if len(key) > 1 else key
        self.driver.actions.sequence("key", "keyboard").key_down(code).key_up(code).perform()


@pytest.fixture(params=["chromium", "firefox"])
def reader(request):
    if request.param == "firefox":
        return InFirefox(request.getfixturevalue("firefox"))
    return InChromium(request.getfixturevalue("open_tab")("about:blank"))
