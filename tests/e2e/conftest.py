"""A real server, a real browser, and the page as a visitor sees it.

A test that is marked `both` also runs on a published site, and one marked `site` runs only there.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.on_a_site import point_at
from tools.browser import system_chromium
from tools.own_server import own_server
from tools.own_site import own_site

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server():
    with own_server() as started:
        yield started.address


@pytest.fixture(scope="session")
def site():
    with own_site() as host:
        yield host


@pytest.fixture(scope="session")
def base_url(server):
    return server


def pytest_generate_tests(metafunc):
    marked = metafunc.definition.get_closest_marker
    if marked("site"):
        metafunc.parametrize("app_root", ["site"], indirect=True)
    elif marked("both"):
        metafunc.parametrize("app_root", ["server", "site"], indirect=True)


@pytest.fixture(autouse=True)
def app_root(request, page, base_url):
    """What goes before an address of the app. `page.goto` adds it, on a site too."""
    if getattr(request, "param", "server") == "server":
        yield base_url
        return
    host, asked = request.getfixturevalue("site"), []
    page.context.on("request", lambda each: each.is_navigation_request() or asked.append(each.url))
    point_at(page, host.address)
    yield f"{host.address}#"
    own = (host.address, f"blob:{host.origin}/", "data:")
    assert not [url for url in asked if not url.startswith(own)]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    launch = {**browser_type_launch_args, "args": ["--disable-background-networking"]}
    if system := system_chromium():
        launch["executable_path"] = system
    return launch


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, base_url):
    viewport = {"width": 1366, "height": 768}
    return {**browser_context_args, "base_url": base_url, "viewport": viewport}


@pytest.fixture(autouse=True)
def console_errors(page):
    errors = []
    page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield errors
    assert not errors


class Explorer:
    def __init__(self, page):
        self.page = page
        self.status = page.get_by_role("status")
        self.slider = page.get_by_role("slider", name="Step")
        self.picture = page.get_by_role("region", name="Picture")
        self.frontier = page.get_by_role("table", name="Frontier")
        self.order = page.get_by_role("list", name="Expansion order").get_by_role("button")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def choose(self, menu, item):
        """Opens one of the bar's menus, and presses an item in it."""
        bar = self.page.get_by_role("navigation", name="Menu")
        bar.locator("summary").get_by_text(menu, exact=True).click()
        bar.locator("details").get_by_text(item, exact=True).locator("visible=true").click()

    def menu(self, name):
        return self.page.get_by_role("combobox", name=name, exact=True)

    def box(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def enter(self, name, text):
        self.box(name).fill(text)
        self.box(name).press("Enter")

    def expect_step(self, at, last=r"\d+", *, word="Step", timeout=None):
        """Both numbers may be patterns."""
        position = self.page.get_by_text(re.compile(f"^{word} {at} of {last}$"))
        expect(position).to_be_visible(timeout=timeout)

    def expect_address(self, option):
        expect(self.page).to_have_url(re.compile(f"[?&]{option}(&|$)"))

    def hold(self, pattern):
        """Keeps matching requests unanswered, until the function returned is called."""
        held, released = [], []
        self.page.route(pattern, lambda r: r.continue_() if released else held.append(r))

        def release():
            released.append(True)
            for route in held:
                route.continue_()

        return release


@pytest.fixture
def ui(page):
    return Explorer(page)
