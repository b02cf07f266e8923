"""The link and the frame that Share offers, on a server and on a published site."""

import pytest

from searchscope.web.site import Site

SITE = Site("https://example.edu/ai/", [f"{'a' * 32}.json"])


@pytest.fixture
def share(make_app, parse):
    def share(page, **config):
        answer = make_app(**config).test_client().post("/share", data={"page": page})
        return {element.tag: element for element in parse(answer.text).elements}

    return share


@pytest.mark.parametrize(
    ("page", "source"),
    [
        ("#/river", "#/river?embed=on"),
        ('#/graph?text="><b>&amp=1', '#/graph?text="><b>&amp=1&embed=on'),
    ],
)
def test_the_frames_html_holds_the_link_as_text(share, parse, page, source):
    shown = share(page, SITE=SITE)
    [frame] = parse(shown["textarea"].text).elements
    assert (frame.tag, frame.attributes["src"]) == ("iframe", SITE.address + source)
    assert frame.attributes["title"]


@pytest.mark.parametrize(
    ("option", "travels"), [("stored=a", True), ("stored=b", False), ("vs_stored=b", False)]
)
def test_only_a_published_upload_travels_from_a_site(share, option, travels):
    page = f"/graph/compare?{option}{option[-1] * 31}"
    shown = share(f"#{page}", SITE=SITE)
    assert ("img" in shown, "textarea" in shown) == (travels, travels)
    assert "textarea" in share(page)
