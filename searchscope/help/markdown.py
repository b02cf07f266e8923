"""Turns a page of the manual into HTML, with the same anchors as it has on GitHub."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from solver.text.messages import msg

ANCHOR_PREFIX = "about-"
"""Without it, a heading such as "Options" would get an id that the page's scripts look for."""

_MARKDOWN = MarkdownIt().enable("table")
_OWN_ANCHOR = re.compile(r'<a id="(.+?)">')
_LINK_ATTRIBUTES = {"link_open": "href", "image": "src"}


class Section(NamedTuple):
    """A heading, and what follows it as far as the next heading of any level."""

    level: int
    anchor: str
    title: str
    heading: Markup
    body: Markup


def _words(heading: Token) -> str:
    return "".join(part.content for part in heading.children or () if part.type != "html_inline")


def _links(tokens: list[Token]) -> Iterator[tuple[Token, str]]:
    """Each link or image, with the name of the attribute that holds its address."""
    for block in tokens:
        for token in block.children or ():
            if token.type in _LINK_ATTRIBUTES:
                yield token, _LINK_ATTRIBUTES[token.type]


def links(text: str) -> list[str]:
    return [str(token.attrs[name]) for token, name in _links(_MARKDOWN.parse(text))]


def title(text: str) -> str:
    return _words(_MARKDOWN.parse(text.partition("\n")[0])[1])


def _anchor(heading: Token, seen: Counter[str]) -> str:
    """The heading's own <a id>, or else its words. Repeated ones are numbered."""
    if own := _OWN_ANCHOR.search(heading.content):
        return own[1]
    words = re.sub(r"[^\w -]", "", _words(heading).lower()).replace(" ", "-")
    seen[words] += 1
    return words if seen[words] == 1 else f"{words}-{seen[words] - 1}"


def _html(tokens: list[Token]) -> Markup:
    """Tables and code scroll sideways in a box of their own, which the keyboard can reach."""
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment. The page allows no inline style.
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    box = Markup('<div class="wide" tabindex="0" role="group" aria-label="{}">').format
    for tag, label in (("table", msg("Table")), ("pre", msg("Code"))):
        html = html.replace(f"<{tag}>", f"{box(str(label))}<{tag}>")
        html = html.replace(f"</{tag}>", f"</{tag}></div>")
    return Markup(html)


def sections(text: str, follow: Callable[[str], str | None]) -> Iterator[Section]:
    """`follow` gives each link's address in the app. With None, the link's words stay as text."""
    tokens, seen = _MARKDOWN.parse(text), Counter[str]()
    for token, name in _links(tokens):
        if address := follow(str(token.attrs[name])):
            token.attrs[name] = address
        else:
            del token.attrs[name]
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        opening, heading, _, *body = tokens[start:end]
        anchor = ANCHOR_PREFIX + _anchor(heading, seen)
        heading.children = [part for part in heading.children or () if part.type != "html_inline"]
        yield Section(int(opening.tag[1]), anchor, _words(heading), _html([heading]), _html(body))
