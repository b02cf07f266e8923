"""The manual and the glossary, as the app serves them."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from searchscope.help import manual, markdown
from searchscope.scenes.base import role_legend
from solver import GraphProblem
from solver.algorithms import ALGORITHMS
from solver.problems import PROBLEMS
from tests.servers import ROOT

NAMES = [each.name for each in manual.documents().values() if each.is_page]
ADDRESSES = ["/help", "/help/glossary", *(f"/help/{name}" for name in NAMES if name != "student")]
in_both_languages = pytest.mark.parametrize("lang", manual.GLOSSARIES)


@pytest.fixture(scope="module")
def read(client, parse):
    """A page, with no cookie sent or kept, since other tests share the client."""
    forgetful = client.application.test_client(use_cookies=False)

    def get(address, lang="en"):
        response = forgetful.get(address, headers={"Accept-Language": lang}, follow_redirects=True)
        assert response.status_code == 200, address
        return parse(response.text if response.mimetype == "text/html" else "")

    return get


def entries(page):
    """The glossary's titles, by key."""
    headings = (each for each in page["content"].inside if each.tag == "h3")
    return {h.attributes["id"].removeprefix(markdown.ANCHOR_PREFIX): h.text for h in headings}


def test_help_has_every_page_of_the_manual():
    files = {file.relative_to(ROOT).as_posix() for file in (ROOT / "docs").rglob("*.md")}
    assert files <= manual.documents().keys()
    assert len(set(NAMES)) == len(NAMES)


@pytest.mark.parametrize("address", [*ADDRESSES, "/help/glossary?lang=ja"])
def test_a_page_loads_nothing_from_another_host_and_its_links_lead_somewhere(read, address):
    page = read(address)
    assert [each.tag for each in page.elements].count("h1") == 1
    for element in page.elements:
        assert "style" not in element.attributes
        if element.tag == "a" or "src" in element.attributes:
            assert element.attributes.keys() & {"href", "src"}, element.text
    links = {
        (each.tag, urlsplit(link))
        for each in page["main"].inside + [e for e in page.elements if e.tag in ("link", "script")]
        if (link := each.attributes.get("href") or each.attributes.get("src"))
    }
    for tag, link in links:
        if link.netloc:
            assert (tag, link.scheme) == ("a", "https")
            continue
        target = read(link._replace(fragment="").geturl()) if link.path else page
        assert not link.fragment or target.having("id", unquote(link.fragment)), link.geturl()


def test_links_stay_under_the_prefix_that_a_proxy_gives(client, parse):
    page = parse(client.get("/help/glossary", base_url="http://localhost/search").text)
    links = [each.attributes["href"] for each in page["main"].inside if each.tag == "a"]
    assert "/search/graph" in links
    assert [link for link in links if not link.startswith(("/search/", "#"))] == []


@pytest.mark.parametrize(
    "path",
    [
        "../pyproject.toml",
        "%2e%2e/pyproject.toml",
        "student/..%2f..%2fpyproject.toml",
        "pyproject.toml",
        "searchscope/app.py",
        "examples",
        f"/{ROOT}/pyproject.toml",
        "student%00",
    ],
)
def test_a_file_that_the_manual_does_not_link_to_is_not_served(client, path):
    assert client.get(f"/help/{path}", follow_redirects=True).status_code == 404


def test_a_linked_source_file_is_shown_as_text(read):
    [code] = [e for e in read("/help/solver/algorithms/best_first.py").elements if e.tag == "code"]
    assert code.text == (ROOT / "solver/algorithms/best_first.py").read_text("utf-8")


def test_a_page_in_english_says_so_to_a_japanese_reader(read):
    content = read("/help/teacher", "ja")["content"]
    assert "英語" in content.inside[0].text
    assert [e.attributes["lang"] for e in content.inside if e.tag == "article"] == ["en"]


def test_a_users_problem_may_be_called_help(make_app, monkeypatch):
    monkeypatch.setitem(PROBLEMS, "help", type("Help", (GraphProblem,), {"kind": "help"}))
    client = make_app().test_client()
    assert 'href="/help-pages"' in client.get("/lessons").text
    assert client.get("/help-pages/glossary").status_code == 200
    assert client.application.url_map.bind("").match("/help")[0] == "pages.explorer"


def test_both_glossaries_have_the_same_entries_with_the_same_figures(read):
    english, japanese = (entries(read("/help/glossary", lang)) for lang in ("en", "ja"))
    assert list(english) == list(japanese)
    for key in english:
        meanings = (read(f"/help/term?key={key}", lang)["term-meaning"] for lang in ("en", "ja"))
        # English spells small numbers out.
        first, second = (set(re.findall(r"\d{3}", meaning.text)) for meaning in meanings)
        assert first == second, key


@in_both_languages
def test_every_word_that_can_be_pressed_has_an_entry(read, lang):
    templates = "".join(file.read_text("utf-8") for file in ROOT.glob("templates/**/*.html"))
    keys = set(re.findall(r"""\bterm\(\s*["'](.+?)["']""", templates))
    keys |= {entry.term for entry in role_legend("current expanded frontier unreached goal")}
    for kind in PROBLEMS:
        elements = read(f"/{kind}?step=2&max_steps=9").elements
        keys |= {
            each.attributes["data-term"] for each in elements if "data-term" in each.attributes
        }
    assert keys >= {"g", "h", "f", "frontier"}
    for key in keys:
        assert read(f"/help/term?key={key}", lang)["term-meaning"].text.strip()


@in_both_languages
def test_each_rule_and_algorithm_has_an_entry_under_the_name_that_the_page_uses(read, lang):
    titles, page = entries(read("/help/glossary", lang)), read("/graph", lang)
    rules = {e.attributes["for"]: e.text for e in page["drawer-rules"].inside if e.tag == "label"}
    menu = {e.attributes["value"]: e.text for e in page["option-algorithm"].inside}
    assert menu.keys() == ALGORITHMS.keys() and "option-ties" in rules
    for key, label in (rules | menu).items():
        name = re.split(" ?[(（]", label)[0]
        assert titles[key.removeprefix("option-")].startswith(name)


@pytest.mark.parametrize(
    ("key", "options", "result", "said"),
    [
        ("bfs", "algorithm=bfs", {"cost": 450}, "costs 450"),
        ("ucs", "algorithm=ucs", {"cost": 418, "expanded": 12}, "418, after 12 expansions"),
        ("astar", "", {"cost": 418, "expanded": 5}, "418, after five expansions"),
        ("greedy", "algorithm=greedy", {"cost": 450, "expanded": 3}, "three expansions"),
        ("wastar", "algorithm=wastar&weight=2", {"cost": 450, "expanded": 3}, "three expansions"),
        ("dfs", "algorithm=dfs", {"order": ["Arad", "Sibiu", "Fagaras"]}, "Sibiu and Fagaras"),
        ("idastar", "algorithm=idastar", {"bounds": [366, 393, 413, 415, 417, 418]}, "413, 415"),
        ("goal_test", "goal_test=generate", {"cost": 450}, "stops at a path that costs 450"),
        ("reopen", "example=reopening", {"cost": 9}, "costs 9"),
        ("reopen", "example=reopening&reopen=off", {"cost": 10}, "it costs 10"),
    ],
)
def test_an_example_says_what_the_solver_finds(client, read, key, options, result, said):
    assert result.items() <= client.get(f"/api/graph?{options}").json.items()
    assert said in read(f"/help/term?key={key}")["term-meaning"].text


def test_an_unknown_word_is_named_as_text(client):
    response = client.get("/help/term?key=<b>", headers={"HX-Request": "true"})
    assert (response.status_code, response.json["error"]) == (
        400,
        "The glossary has no entry “<b>”.",
    )
