"""A first visit, a second one, and a site that cannot load."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.e2e.on_a_site import stay_while_loading
from tools import own_site
from tools.own_site import publish

KEPT_FOR_OFFLINE = """async () => {
    await navigator.serviceWorker.ready;
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).some((request) => request.url.includes("graphviz"));
}"""


def part(host, name):
    [path] = host.site_folder.glob(f"static/site/{name}-????????????.bin")
    return path


@pytest.mark.parametrize(
    ("address", "title", "loading"),
    [("/", "Watch a search think", "Loading"), ("/?lang=ja", "探索の考え方", "読み込")],
)
def test_the_home_page_shows_while_python_loads_and_a_click_waits_for_it(
    own_copy, page, monkeypatch, address, title, loading
):
    go_on, send = Event(), own_site._Handler.do_GET
    monkeypatch.setattr(
        own_site._Handler,
        "do_GET",
        lambda h: ("stdlib" not in h.path or go_on.wait(90)) and send(h),
    )
    page.goto(address)
    expect(page.locator("h1")).to_contain_text(title)
    status = page.locator("#site-status")
    expect(status).to_contain_text(re.compile(f"{loading}.*MB"))
    stay_while_loading(page)
    page.locator(".gallery a").first.click()
    expect(status).to_contain_text(re.compile(r"[1-9]\.\d (of|/) "))
    assert 0 < status.locator("progress").evaluate("bar => bar.value") < 0.9
    go_on.set()
    expect(page.locator("#moment")).to_be_visible()
    expect(status).to_be_hidden()


def test_a_second_visit_downloads_nothing_and_works_offline(
    own_copy, page, ui, eventually, console_errors
):
    page.goto("/graph")
    assert eventually(lambda: page.evaluate(KEPT_FOR_OFFLINE))
    own_copy.sent.clear()
    page.reload()
    ui.expect_step(0)
    assert own_copy.sent == []

    own_copy.stop()
    page.reload()
    ui.press("Next")
    ui.expect_step(1)
    page.goto("/lessons/least-cost")
    expect(page.frame_locator("iframe").get_by_text(re.compile(r"Step \d+ of"))).to_be_visible()
    page.goto("/graph?text=S->A 1%0AA->G 2%0Astart=S%0Agoal=G&step=end")
    expect(ui.status).to_contain_text("proven cheapest")
    page.goto("/puzzle?start=867254301&step=end")
    expect(ui.status).to_contain_text("31")
    page.goto("/")
    page.goto("/grid?example=random")
    expect(page.get_by_role("heading", name="could not be downloaded")).to_be_visible()
    console_errors.clear()


def test_rarer_parts_wait_until_they_are_needed(own_copy, page, ui):
    def fetched():
        return {path for _, path in own_copy.sent}

    rare = {name: part(own_copy, name) for name in ("workbooks", "manual", "numpy-random")}
    page.goto("/graph")
    ui.expect_step(0)
    assert fetched().isdisjoint(rare.values())
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    assert "codemirror.js" not in {path.name for path in fetched()}
    page.goto("/help/about")
    assert page.get_by_role("img", name="Searches on").evaluate("i => i.decode().then(() => true)")
    assert fetched() & set(rare.values()) == {rare["manual"]}


def test_a_site_that_was_published_again_shows_at_once(own_copy, page, eventually, tmp_path):
    page.goto("/lessons")
    assert eventually(lambda: page.evaluate(KEPT_FOR_OFFLINE))
    (tmp_path / "week1.md").write_text("# Week one\n\n## Start\n\n/graph?step=1\n")
    publish(own_copy.site_folder, "--lessons", tmp_path)
    page.reload()
    expect(page.get_by_role("link", name="Week one")).to_be_visible()


@pytest.mark.parametrize("damage", ["missing", "a login page"])
def test_a_part_that_does_not_arrive_is_named_and_is_not_kept(
    own_copy, page, ui, console_errors, damage
):
    path = part(own_copy, "libraries")
    good = path.read_bytes()
    path.unlink() if damage == "missing" else path.write_text("<h1>Log in</h1>")
    page.goto(f"{own_copy.address}#/graph")
    expect(page.locator("#site-status")).to_contain_text("could not be downloaded")
    expect(page.locator("#site-status")).to_contain_text(path.name)
    path.write_bytes(good)
    ui.press("Reload")
    ui.expect_step(0)
    console_errors.clear()


def test_opened_from_a_disk_it_says_what_to_do(site, page):
    page.goto((site.site_folder / "index.html").as_uri())
    expect(page.get_by_text("cannot run Searchscope from a disk")).to_be_visible()


def test_it_needs_no_https_and_no_storage(own_copy, page, ui):
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new Error("Blocked"); } });
        delete Navigator.prototype.serviceWorker;""")
    page.goto("/graph?lang=ja")
    page.locator("#next").click()
    expect(page.locator("#moment")).to_have_attribute("data-at", "1")
    page.goto("/river")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
