"""A channel's page in Debian's Chromium."""

import os
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from gpu_recipes.channel import page
from gpu_recipes.channel.index import write_index
from support import real
from support.packages import make_package, publish_files, records_named

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=\"document.title='run'\"><b>bold</b></script></li>"
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    # 127.0.0.1 would get navigator.clipboard, which a page over plain HTTP does not.
    "--host-resolver-rules=MAP conda.test 127.0.0.1, MAP * ~NOTFOUND",
]


@contextmanager
def chromium(*flags):
    options = webdriver.ChromeOptions()
    options.binary_location = real.system_tool("chromium")
    for flag in (*FLAGS, *flags, *["--no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.ChromeService(real.system_tool("chromedriver"))
    with webdriver.Chrome(options, service) as browser:
        yield browser


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def index(groups, tmp_path):
    groups.add("jit-128")
    made = make_package(tmp_path / "made", "long" * 20, info={"about": {"summary": MARKUP}})
    publish_files([made], groups.channel)
    return groups.channel / page.FILE


def shown(browser):
    script = "return [...document.querySelectorAll('li a')].filter(a => a.checkVisibility())"
    return browser.execute_script(f"{script}.map(a => a.textContent)")


def type_filter(browser, *keys):
    field = browser.find_element(By.ID, "filter")
    field.send_keys(Keys.CONTROL, "a")
    field.send_keys(Keys.DELETE, *keys)
    return field


def test_it_filters_and_shows_markup_as_text_with_no_other_request(browser, index):
    browser.get(index.as_uri())
    every = shown(browser)
    type_filter(browser, "12.8  NVRTC")
    assert shown(browser) == ["cuda-nvrtc", "cuda-nvrtc-dev"]
    assert browser.find_element(By.ID, "count").text == f"2 of {len(every)}"
    type_filter(browser, "<b>")
    assert MARKUP in browser.find_element(By.CSS_SELECTOR, "li:not([hidden])").text
    type_filter(browser)
    assert shown(browser) == every
    assert browser.title == "channel: a conda channel"
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []


@pytest.mark.parametrize("scheme", ["file", "http"])
def test_a_command_is_copied(browser, index, site, scheme):
    site.pages["/index.html"] = (index.read_bytes(), {"Content-Type": "text/html"})
    served = site.url.replace("127.0.0.1", "conda.test") + "/index.html"
    browser.get(index.as_uri() if scheme == "file" else served)
    assert browser.execute_script("return isSecureContext") == (scheme == "file")
    (button := browser.find_element(By.CSS_SELECTOR, "article button")).click()
    WebDriverWait(browser, 30, 0.05).until(lambda _: button.text == "Copied")
    pasted = type_filter(browser, Keys.CONTROL, "v").get_property("value")
    assert pasted == f"conda create -n jit-128 --file {index.parent}/locks/jit-128-linux-64.lock"


def test_a_phone_needs_no_sideways_scrolling(browser, index):
    phone = {"width": 320, "height": 640, "deviceScaleFactor": 2, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        browser.get(index.as_uri())
        browser.find_element(By.ID, "filter").send_keys("long")
        for element in ("html", "pre", "li:not([hidden])"):
            found = browser.find_element(By.CSS_SELECTOR, element)
            assert found.get_property("scrollWidth") <= found.get_property("clientWidth") <= 320
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_without_javascript_all_is_shown_but_the_controls(browser, index):
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        browser.get(index.as_uri())
        assert len(shown(browser)) == len([*index.parent.glob("*/*.conda")])
        assert "conda create" in browser.find_element(By.TAG_NAME, "article").text
        controls = browser.find_elements(By.CSS_SELECTOR, "button, input")
        assert controls and not any(control.is_displayed() for control in controls)
    finally:
        browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})


def test_with_5000_packages_it_filters_and_lays_out_only_what_is_near(browser, tmp_path):
    names = [f"package{n % 250}-{n // 250}.0-wheel_h{n:08x}_3.conda" for n in range(5000)]
    write_index(tmp_path / "linux-64", records_named(names))
    write_index(tmp_path / "noarch", {})
    page.refresh(tmp_path)
    browser.get((tmp_path / page.FILE).as_uri())
    assert len(shown(browser)) == 5000
    laid_out = "a => a.checkVisibility({contentVisibilityAuto: true})"
    script = f"return [...document.querySelectorAll('li a')].filter({laid_out}).length"
    assert browser.execute_script(script) < 100
    type_filter(browser, "package249 19.0")
    assert shown(browser) == ["package249"]
