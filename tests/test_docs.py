"""The manual's generated pages are current, its links resolve, and no page is left unlinked."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tools import reference

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def relative_links(page):
    """The address, target file and anchor of each link or image that stays in the repository."""
    for block in tokens_of(page):
        for token in block.children or ():
            address = token.attrs.get("href") or token.attrs.get("src")
            if address and not (url := urlsplit(address)).scheme:
                target = (page.parent / unquote(url.path)).resolve() if url.path else page
                yield address, target, unquote(url.fragment)


def anchors_of(page):
    """The anchors that GitHub gives to the page's headings. It numbers the repeated ones."""
    tokens, seen = tokens_of(page), Counter()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(part.content for part in tokens[at + 1].children)
            anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


@pytest.mark.parametrize("page", reference.INTRODUCTIONS, ids=lambda page: page.name)
def test_the_pages_of_options_are_current(page):
    assert page.read_text(encoding="utf-8") == reference.page_text(page), "run `make reference`"


def test_every_option_that_is_marked_as_internal_exists():
    sections = reference.sections()
    declared = {(title, option.name) for title, options in sections.items() for option in options}
    assert reference.INTERNAL_SECTIONS - sections.keys() == set()
    assert reference.INTERNAL_OPTIONS - declared == set()


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_relative_link_resolves(page):
    broken = [
        address
        for address, target, anchor in relative_links(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_every_page_can_be_reached_from_the_readme():
    reached, frontier = {README}, [README]
    while frontier:
        for _, target, _ in relative_links(frontier.pop()):
            if target in PAGES and target not in reached:
                reached.add(target)
                frontier.append(target)
    assert [name_of(page) for page in PAGES if page not in reached] == []
