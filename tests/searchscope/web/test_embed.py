"""Every page takes embed=on."""

from urllib.parse import parse_qs, urlsplit

import pytest

PAGES = [
    "/?",
    "/nowhere?",
    "/help?",
    "/help/glossary?",
    "/lessons?",
    "/lessons/heuristics?stop=2&",
    "/worksheets?seed=1&",
    "/worksheets/key?seed=1&",
    "/graph?",
    "/graph?start=x&",
    "/graph?present=on&",
    "/graph/compare?vs_algorithm=bfs&",
    "/graph/predict?",
    "/graph/check?answer=Arad&",
    "/graph/table?",
    "/graph/map?",
    "/graph/edit?",
    "/graph/export?",
    "/graph/worksheet?",
    "/river/play?",
    "/river/symmetry?",
]


@pytest.mark.parametrize("address", PAGES)
def test_a_page_leaves_out_its_menus_only_when_it_is_embedded(client, address):
    embedded, full = client.get(address + "embed=on"), client.get(address + "embed=off")
    assert embedded.status_code == full.status_code == client.get(address).status_code
    assert 'id="menus"' not in embedded.text
    assert "Open in a new tab" in embedded.text
    assert 'id="menus"' in full.text


@pytest.mark.parametrize("address", PAGES)
def test_a_bad_value_is_refused(client, address):
    response = client.get(address + "embed=maybe")
    assert response.status_code == 400
    assert "maybe" in response.text


@pytest.mark.parametrize("address", ["/worksheets", "/puzzle/shuffle"])
def test_a_redirect_keeps_the_embedding_the_language_and_the_theme(client, address):
    visitor = client.application.test_client(use_cookies=False)
    response = visitor.get(address + "?embed=on&lang=ja&theme=dark")
    query = parse_qs(urlsplit(response.location).query)
    assert (query["embed"], query["lang"], query["theme"]) == (["on"], ["ja"], ["dark"])
