"""The manual is README.md and every file that its links lead to. Nothing else can be read."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from searchscope.assets import ROOT
from searchscope.help import markdown
from solver.text.messages import Message, msg

FRONT_PAGE = "README.md"
GLOSSARIES = {"en": "docs/student/glossary.md", "ja": "docs/student/glossary.ja.md"}
IMAGE_TYPES = {".webp": "image/webp", ".png": "image/png", ".svg": "image/svg+xml"}
SECTIONS: dict[str, Message] = {
    "student": msg("For students"),
    "teacher": msg("For teachers"),
    "reference": msg("Reference"),
    "host": msg("For hosts"),
    "developer": msg("For developers"),
}
"""The folders of docs/, with their titles."""

# In a wheel, the manual is inside the package, and the code that it links to is beside that.
_ROOTS = (ROOT, Path(__file__).parents[2])


@dataclass(frozen=True)
class Document:
    """A page of Markdown, an image or a source file."""

    path: str
    """As in the repository."""
    file: Path
    title: str

    @property
    def name(self) -> str:
        """Its address under /help."""
        if self.path == FRONT_PAGE:
            return "about"
        return self.path.removeprefix("docs/").removesuffix(".md").removesuffix("/README")

    @property
    def section(self) -> str:
        return self.name.partition("/")[0]

    @property
    def is_page(self) -> bool:
        return self.path.endswith(".md")

    @property
    def language(self) -> str:
        return next((code for code, path in GLOSSARIES.items() if path == self.path), "en")

    def text(self) -> str:
        return self.file.read_text("utf-8")

    def path_to(self, link: str) -> str | None:
        """The path of the file that one of its links leads to, if the link is relative."""
        parts = urlsplit(link)
        if parts.scheme or parts.netloc or parts.path.startswith("/"):
            return None
        if not parts.path:
            return self.path
        return posixpath.normpath(f"{posixpath.dirname(self.path) or '.'}/{unquote(parts.path)}")

    def linked_paths(self) -> Iterator[str]:
        links = markdown.links(self.text()) if self.is_page else ()
        return filter(None, map(self.path_to, links))


def _find(path: str) -> Document | None:
    for root in _ROOTS:
        if (file := root / path).is_file():
            title = markdown.title(file.read_text("utf-8")) if path.endswith(".md") else path
            return Document(path, file, title)
    return None


@cache
def documents() -> dict[str, Document]:
    """By path, in the order in which a breadth-first search from the front page reaches them."""
    reached, frontier = {}, [FRONT_PAGE]
    for path in frontier:
        if path not in reached and (document := _find(path)):
            reached[path] = document
            frontier.extend(document.linked_paths())
    return reached


def named(name: str) -> Document | None:
    return next((each for each in documents().values() if each.name == name), None)


@cache
def pages_in(section: str) -> list[Document]:
    """A section's pages, in the order in which its overview mentions them."""
    overview = documents()[f"docs/{section}/README.md"]
    paths = dict.fromkeys([*overview.linked_paths(), *documents()])
    found = (documents().get(path) for path in paths if path not in GLOSSARIES.values())
    return [each for each in found if each and each.is_page and each.name.startswith(f"{section}/")]
