"""Lets a test that was written for the server drive a published site."""

from playwright.sync_api import expect

LEAVING = "body[aria-busy] > #page"
LOADED = "document.readyState === 'complete' || new Promise((go) => addEventListener('load', go))"


def point_at(page, site_address):
    """A site fetches each page itself, so the browser's own load event says nothing of it."""
    goto, reload = page.goto, page.reload
    # Playwright waits for a real navigation before it goes on. Have it wait for a site's too.
    page.add_locator_handler(page.locator(LEAVING), lambda: None)

    def then_wait(navigate):
        page.evaluate("document.documentElement.toggleAttribute('data-left', true)")
        navigate()
        expect(page.locator("html:not([data-left]) body:not(.unopened)")).to_be_attached()
        page.wait_for_load_state()
        page.evaluate(LOADED)

    def visit(address):
        if not address.startswith("/"):
            return goto(address)
        return then_wait(lambda: goto(f"{site_address}#{address}"))

    page.goto, page.reload = visit, lambda: then_wait(reload)


def stay_while_loading(page):
    """Lets a test use the page on screen while another is on its way."""
    page.remove_locator_handler(page.locator(LEAVING))
