"""The site and the players' file start, roll and remember in Firefox and in WebKit.

Playwright needs its own builds of these. Marionette and Selenium, whose calls are alike, drive the system's.
"""

import os
import subprocess

import pytest

from support import require
from web.games import LEAP

# Seconds. Python has to be compiled and started, perhaps on a busy machine.
PATIENCE = 240
# With no names and no proxy, Firefox cannot call its maker. WebKitGTK does not try.
NO_NETWORK = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}
ENTER = "\ue007"


@pytest.fixture
def firefox(tmp_path):
    path = require("Firefox", "firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    driver = Marionette(bin=path, app="fxdesktop", port=0, headless=True, prefs=NO_NETWORK, gecko_log=str(tmp_path))
    try:
        driver.start_session({"timeouts": {"implicit": PATIENCE * 1000}})
        yield driver, driver.navigate
    finally:
        driver.cleanup()


@pytest.fixture
def display():
    command = [require("Xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def webkit(display):
    path = require("WebKitGTK's driver", "WebKitWebDriver")
    from selenium.webdriver import WebKitGTK, WebKitGTKService

    # Given a path, Selenium looks for no driver to download.
    service = WebKitGTKService(path, env={**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"})
    with WebKitGTK(service=service) as driver:
        # Selenium must not stop listening before the browser has given up.
        driver.command_executor.client_config.timeout = 2 * PATIENCE
        driver.implicitly_wait(PATIENCE)
        yield driver, driver.get


@pytest.mark.timeout(4 * PATIENCE)
@pytest.mark.filterwarnings("ignore:setting remote_server_addr|'telnetlib' is deprecated:DeprecationWarning")
@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_the_site_and_the_players_file_start_and_roll(engine, request, make_site, static_host, write, tmp_path):
    driver, go_to = request.getfixturevalue(engine)
    game = write(LEAP, "leap.yaml")
    site = static_host(make_site(tmp_path / "site", game)).address
    file = make_site(tmp_path / "for players.html", game).as_uri()

    def find(path):
        return driver.find_element("xpath", path)

    for address in (site, file):
        go_to(address)
        try:
            find("//input[@id = //label[. = 'Bonus']/@for]").send_keys(f"110{ENTER}")
            said = find("//article//p[starts-with(., 'Up by')]").text
            assert said in [f"Up by {die + 110 - 11}." for die in range(1, 21)]
            driver.refresh()
            find(f"//article//p[. = '{said}']")
        except Exception as error:
            error.add_note(f"{address} shows: {find('//body').text}")
            raise
