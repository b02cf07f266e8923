"""Brings solver/text/locale/ja.po up to date with the messages in the source and the templates."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

ROOT = Path(__file__).parent.parent
TARGET = ROOT / "solver" / "text" / "locale" / "ja.po"
KEYWORDS = {"msg": (1,), "counted": (1, 2)}
SOURCES = (
    ("python", "solver/**/*.py"),
    ("python", "searchscope/**/*.py"),
    ("jinja2.ext:babel_extract", "templates/**/*.*"),
)


def messages() -> Iterator[tuple[str | tuple[str, ...], str]]:
    """Each message, with the file that it is in."""
    for method, pattern in SOURCES:
        for file in sorted(ROOT.glob(pattern)):
            for _, text, _, _ in extract_from_file(
                method, file, KEYWORDS, options={"silent": "false"}
            ):
                yield text, file.relative_to(ROOT).as_posix()


def updated() -> Catalog:
    with TARGET.open("rb") as file:
        old = pofile.read_po(file)
    new = Catalog("ja", project="Searchscope", fuzzy=False, creation_date=old.creation_date)
    new.header_comment = "# Japanese, translated by a language model."
    new.last_translator = new.language_team = new.msgid_bugs_address = ""
    new.revision_date = old.creation_date
    for text, source in messages():
        known = old.get(text)
        new.add(text, known.string if known else None, [(source, 0)]).flags.clear()
    return new


if __name__ == "__main__":
    catalogue = updated()
    with TARGET.open("wb") as target:
        pofile.write_po(target, catalogue, width=0, include_lineno=False)
