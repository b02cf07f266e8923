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


def name_of(file):
    return file.relative_to(ROOT).as_posix()


def tokens_of(file):
    return MarkdownIt().enable("table").parse(file.read_text(encoding="utf-8"))


def relative_links(file):
    """The address, target file and anchor of each link or image that stays in the repository."""
    for block in tokens_of(file):
        for token in block.children or ():
            address = token.attrs.get("href") or token.attrs.get("src")
            if address and not (url := urlsplit(address)).scheme:
                target = (file.parent / unquote(url.path)).resolve() if url.path else file
                yield address, target, unquote(url.fragment)


def is_text(token):
    return token.type != "html_inline"


def anchors_of(file):
    """The page's own anchors, and those that GitHub gives to headings. It numbers the repeats."""
    yield from re.findall(r'<a id="(.+?)">', file.read_text(encoding="utf-8"))
    tokens, seen = tokens_of(file), Counter()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(part.content for part in tokens[at + 1].children if is_text(part))
            anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


@pytest.mark.parametrize("file", reference.INTRODUCTIONS, ids=lambda file: file.name)
def test_the_pages_of_options_are_current(file):
    assert file.read_text(encoding="utf-8") == reference.page_text(file), "run `make reference`"


def test_every_option_that_is_marked_as_internal_exists():
    sections = reference.sections()
    declared = {(title, option.name) for title, options in sections.items() for option in options}
    assert reference.INTERNAL_SECTIONS - sections.keys() == set()
    assert reference.INTERNAL_OPTIONS - declared == set()


@pytest.mark.parametrize("file", PAGES, ids=name_of)
def test_every_relative_link_resolves(file):
    broken = [
        address
        for address, target, anchor in relative_links(file)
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
    assert [name_of(file) for file in PAGES if file not in reached] == []
