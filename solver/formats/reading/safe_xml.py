"""XML without entities. The parser never opens another file or a URL."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from solver.formats.drafts import check_size
from solver.formats.reading.account import Account, fault
from solver.text.messages import msg


def parse_xml(text: str) -> Element:
    """The root element. Tags are in lower case, and have no namespace."""
    if (place := text.find("<!ENTITY")) >= 0:
        why = msg("XML entities are not allowed. Write their text out in full.")
        raise fault(why, text.count("\n", 0, place) + 1)
    counts = (text.count(f"<{tag} ") + text.count(f"<{tag.upper()}>") for tag in ("node", "edge"))
    check_size(*counts)
    trimmed = text.lstrip()
    try:
        root = fromstring(trimmed)
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(trimmed))
        why = msg("This is not valid XML: {cause}.", cause=ErrorString(error.code))
        raise fault(why, line) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    return root


def note_unknown(parents: Iterable[Element], known: str, account: Account) -> None:
    """Report stray text in these elements, and any child whose tag is not listed in `known`."""
    tags, unknown = known.split(), list[str]()
    for parent in parents:
        unknown += (f"<{child.tag}>" for child in parent if child.tag not in tags)
        texts = (parent.text, *(child.tail for child in parent))
        unknown += (" ".join(text.split()) for text in texts if text and not text.isspace())
    account.note_unused(msg("These parts of the file are not used: {names}."), unknown)
