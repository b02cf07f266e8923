"""Reads a lesson: Markdown in which `##` starts a stop and `###` asks its question."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup

from solver import InputError
from solver.formats.files import decode, read_file
from solver.text.messages import Message, excerpt, msg

BUILT_IN = Path(__file__).parent / "lessons"
MAX_CHARACTERS, MAX_LINKS = 200_000, 200
FRAME = "live"
"""The name of the frame that links to this server's pages open in."""

_FILE_NAME = re.compile(r"([^.~].*?)(\.ja)?\.(?:md|markdown)(?:\.txt)?", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)
_LOOSE_HEADING = re.compile(r"^([#＃]{1,3})(?![#＃])[^\S\n]*", re.MULTILINE)
_ADDRESS = re.compile(
    r"`[^`]*`|\[[^]\[]*\]\((?:[^()]|\([^()]*\))*\)|<[^<>\s]*>"  # These are left as they are.
    r"|^(?P<line>[^\S\n]*(?:https?://|localhost:|127\.0\.0\.1:|/(?=[a-z]))\S+[^\S\n]*)$"
    r"|(?P<within>https?://[!-;=?-~]*[\w/=%](?<=[!-~]))",
    re.MULTILINE,
)


class Link(NamedTuple):
    """Where a lesson's link leads: a page on this server, an error, or else another site."""

    page: str | None = None
    mistake: Message | None = None


@dataclass
class Stop:
    title: str
    line: int
    text: Markup = field(default_factory=Markup)
    question: Markup | None = None
    answer: Markup = field(default_factory=Markup)
    page: str | None = None


@dataclass
class Lesson:
    path: Path
    title: str
    summary: Markup = field(default_factory=Markup)
    stops: list[Stop] = field(default_factory=list)
    mistakes: list[Message] = field(default_factory=list)

    nbytes = 4 * MAX_CHARACTERS

    def blame(self, line: int, why: Message) -> None:
        where = msg("{file}, line {line}: {why}", file=self.path.name, line=line, why=why)
        self.mistakes.append(where)


def lesson_files(folder: Path) -> dict[str, dict[str, Path]]:
    """A folder's files, by lesson name and then by language."""
    found: dict[str, dict[str, Path]] = {}
    for path in sorted(folder.glob("*")):
        if (match := _FILE_NAME.fullmatch(path.name)) and match[1].upper() != "README":
            found.setdefault(match[1], {})["ja" if match[2] else "en"] = path
    return found


def pasted_kinds(path: Path) -> set[str]:
    """The problems of a built-in lesson, which has each stop's address at the start of a line."""
    return set(re.findall(r"^/(\w+)", path.read_text("utf-8"), re.MULTILINE))


def _link_pasted_addresses(state: StateCore) -> None:
    """Turn pasted URLs into links before inline parsing, which reads their * and _ as emphasis."""

    def link(match: re.Match[str]) -> str:
        address = (match["line"] or match["within"] or "").strip()
        if not address:
            return match[0]
        if match["line"]:
            return f"[](<{address.replace('<', '%3C').replace('>', '%3E')}>)"
        return f"<{address}>"

    for token in state.tokens:
        if token.type == "inline":
            token.content = _ADDRESS.sub(link, token.content)


# Indented text is not code. Images are off, as the content security policy blocks them.
_MARKDOWN = MarkdownIt("js-default", {"html": False}).disable(["code", "image", "lheading"])
_MARKDOWN.core.ruler.before("inline", "pasted_addresses", _link_pasted_addresses)


def _html(tokens: list[Token]) -> Markup:
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return Markup(re.sub(r"<p>\s*</p>\n", "", html))


def _sections(tokens: list[Token]) -> Iterator[list[Token]]:
    """Split the tokens before each top-level heading of level 1 to 3."""
    headings = ("h1", "h2", "h3")
    cuts = [n for n, t in enumerate(tokens) if t.nesting == 1 and not t.level and t.tag in headings]
    for start, end in zip([0, *cuts], [*cuts, len(tokens)], strict=True):
        if start < end:
            yield tokens[start:end]


def _first_line(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def _links(tokens: list[Token]) -> Iterator[tuple[int, list[Token], Token]]:
    """Yield each link's line number, the list of tokens that holds it, and its opening token."""
    for block in tokens:
        line, siblings = _first_line(block), block.children or []
        for token in list(siblings):
            if token.type in ("softbreak", "hardbreak"):
                line += 1
            elif token.type == "link_open":
                yield line, siblings, token


def _follow_links(lesson: Lesson, section: list[Token], follow: Callable[[str], Link]) -> None:
    """Rewrite the links. A stop's page is its first pasted URL, or else its first link."""
    stop = lesson.stops[-1] if lesson.stops else None
    pasted_pages: list[str] = []
    linked_pages: list[str | None] = []
    for line, siblings, token in _links(section):
        address = str(token.attrs["href"])
        link = follow(address)
        at = next(n for n, each in enumerate(siblings) if each is token)
        if link.mistake:
            lesson.blame(line, link.mistake)
        token.attrs["href"] = link.page or address
        token.attrs["target"] = FRAME if link.page and stop else "_blank"
        if siblings[at + 1].type != "link_close":
            linked_pages.append(link.page)
        elif link.page and stop and not stop.page and not pasted_pages:
            pasted_pages.append(link.page)
            del siblings[at : at + 2]
        else:
            siblings.insert(at + 1, Token("text", "", 0, content=excerpt(address, 60)))
    if stop and not stop.page:
        stop.page = next(filter(None, pasted_pages + linked_pages), None)


def _parse(lesson: Lesson, text: str, follow: Callable[[str], Link]) -> None:
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    tokens = _MARKDOWN.parse(_LOOSE_HEADING.sub(lambda match: "#" * len(match[1]) + " ", text))
    if extra := list(_links(tokens))[MAX_LINKS:]:
        lesson.blame(extra[0][0], msg("A lesson can hold {most} links.", most=MAX_LINKS))
        return
    for section in _sections(tokens):
        level, line = section[0].tag, _first_line(section[0])
        words = (section[1].children or []) if level in ("h1", "h2") else []
        title = "".join(token.content for token in words)
        if level == "h2" or (level == "h1" and lesson.stops):
            lesson.stops.append(Stop(title, line))
        _follow_links(lesson, section, follow)
        if not lesson.stops:
            lesson.title = title or lesson.title
            lesson.summary += _html(section[3:] if level == "h1" else section)
        elif level != "h3":
            lesson.stops[-1].text = _html(section[3:])
        elif (stop := lesson.stops[-1]).question is None:
            stop.question, stop.answer = _html(section[1:2]), _html(section[3:])
        else:
            lesson.blame(line, msg("A stop has one question. Start another stop with ##."))
    if not lesson.stops:
        lesson.blame(1, msg("There are no stops. Start each with a heading, as in “## Title”."))
    for stop in lesson.stops:
        if not stop.page:
            why = msg("This stop has no Searchscope page. Paste its address on a line of its own.")
            lesson.blame(stop.line, why)


def read_lesson(name: str, path: Path, follow: Callable[[str], Link]) -> Lesson:
    """As much of the lesson as can be read, with its mistakes."""
    lesson = Lesson(path, name)
    try:
        text = decode(read_file(str(path)))
    except InputError as error:
        resave = msg("This is not Unicode text. Save the file as UTF-8.")
        line = int(str(error.message.values.get("line", 1)))
        lesson.blame(line, resave if error.option == "encoding" else error.message)
        return lesson
    if len(text) > MAX_CHARACTERS:
        why = msg("A lesson can hold {most:,} characters.", most=MAX_CHARACTERS)
        lesson.blame(text.count("\n", 0, MAX_CHARACTERS) + 1, why)
    else:
        _parse(lesson, text, follow)
    return lesson
