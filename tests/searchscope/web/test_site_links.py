"""On a published site, an address that does not start with "#" would leave the app."""

import re

from searchscope.web.site import SCRIPT_ROOT, Site

STAYS_OR_MEANS_TO_LEAVE = re.compile(r"#|https?://|data:|static/v/|licences\.txt$|$")


def test_every_address_in_every_kind_of_page_has_the_apps_root(make_app, parse):
    client, strays = make_app(SITE=Site("")).test_client(), set()
    pages = {"/": "/"}
    for path in (paths := ["/"]):
        answer = client.get(pages[path], environ_overrides={"SCRIPT_NAME": SCRIPT_ROOT})
        if answer.location:
            redirected = answer.location.removeprefix(SCRIPT_ROOT)
            answer = client.get(redirected, environ_overrides={"SCRIPT_NAME": SCRIPT_ROOT})
        elements = parse(answer.text).elements if answer.mimetype == "text/html" else []
        names = ("href", "src", "action", "formaction", "hx-post", "data-asks", "data-visit")
        for address in (e.attributes[n] for e in elements for n in names if n in e.attributes):
            if not STAYS_OR_MEANS_TO_LEAVE.match(address):
                strays.add((path, address))
            elif (
                address.startswith("#/") and (new := re.split("[?#]", address[1:])[0]) not in pages
            ):
                pages[new] = address[1:].partition("#")[0]
                paths.append(new)
    assert len(pages) > 100
    assert not strays
