"""Reads the attributes and columns that say whether an edge is one-way or two-way."""

import re
from functools import lru_cache

from solver.errors import InputError
from solver.formats.drafts.draft import Draft, Link
from solver.formats.graph import loosely
from solver.options import OptionName
from solver.text.messages import excerpt, msg

EDGES = OptionName("directed", msg("Edges"))

# Gephi writes its column "Type" in the language of its menus.
_DIRECTED = (
    r"(directed|orient[ée]e?|dirig[ée]e?|dirigid[oa]|direcionad[oa]|diretto|orientato|gerichtet"
    r"|ориентированное)"
)
_NOT = r"(un|non|not|no|não|не)[ -]?"
_ONE_WAY = re.compile(rf"{_DIRECTED}|isdirect|one[ _-]?way|uni-?directional|有向的?|一方通行|-+>|→")
_TWO_WAY = re.compile(
    rf"{_NOT}{_DIRECTED}|(two|both)[ _-]?ways?|both|mutual|bi-?directional|[無无]向的?|双方向"
    r"|<-+>|--|↔"
)
_YES, _NO = {"1", "1.0", "true", "yes", "y"}, {"0", "0.0", "false", "no", "n"}
_DIRECTION_HEADING = re.compile(r"direction|dir|向き|方向")
_TYPE_HEADING = re.compile(r"(edge[ _]?)?(type|typ|tipo)|タイプ|类型|тип")
_ABOUT_DIRECTION = re.compile(r"dire[ck]|dirig|orient|richt|sens\b|[^a-z]way|向|направ|ориент")


@lru_cache(maxsize=1000)
def _two_way_by_word(word: str) -> bool | None:
    word = re.sub(r"^is[ _]?(?!direct$)", "", loosely(word))
    if _TWO_WAY.fullmatch(word):
        return True
    return False if _ONE_WAY.fullmatch(word) else None


def is_direction(name: str) -> bool:
    """Whether a heading, such as “One way” or “Direction”, is about direction."""
    return _two_way_by_word(name) is not None or bool(_DIRECTION_HEADING.fullmatch(loosely(name)))


@lru_cache(maxsize=1000)
def two_way_by(name: str, value: str) -> bool | None:
    """Whether an attribute makes its edge two-way, or None if it is not understood.

    >>> two_way_by("Type", "Non orienté"), two_way_by("One way", "yes"), two_way_by("Type", "A1")
    (True, False, None)
    """
    if (asked := _two_way_by_word(name)) is not None and loosely(value) in _YES | _NO:
        return asked == (loosely(value) in _YES)
    return _two_way_by_word(value)


def _unclear_direction(name: str, value: str, link: Link) -> InputError:
    why = msg(
        "“{value}” under “{name}” does not say whether the edge is one-way. Choose with “{option}”."
    ).using(value=excerpt(value), name=excerpt(name), option=EDGES)
    return InputError("directed", link.locate(why))


def with_own_direction(link: Link, name: str, value: object) -> Link:
    """Apply an edge's own setting, such as GML's `directed 0`, which overrides the graph's."""
    if value is None:
        return link
    if (two_way := two_way_by(name, str(value))) is None:
        why = msg("“{name}” must be true or false, not “{value}”.", name=name)
        raise InputError("file", link.locate(why.using(value=excerpt(str(value)))))
    return link._replace(two_way=two_way)


def _direction_attribute(draft: Draft) -> tuple[str, list[str]] | None:
    """The attribute that is about direction, and each edge's value of it."""
    examples: dict[str, object] = {}
    for link in draft.links:
        examples.update(link.attributes)
    for name, example in examples.items():
        is_type = _TYPE_HEADING.fullmatch(loosely(name))
        if not (is_direction(name) or is_type or _two_way_by_word(str(example)) is not None):
            continue
        values = [str(link.attributes.get(name, "")) for link in draft.links]
        if not (words := set(values) - {""}):
            continue
        if _two_way_by_word(name) is not None:  # Under a heading such as “One way”, blank is no.
            return name, [value or "no" for value in values]
        understood = [two_way_by(name, word) is not None for word in words]
        if all(understood) or (any(understood) and (is_type or is_direction(name))):
            return name, values
        if is_type and (draft.has_gephi_headings or _ABOUT_DIRECTION.search(loosely(str(words)))):
            return name, values
    return None


def apply_direction(draft: Draft, directed: bool | None) -> str | None:
    """Follow an attribute that gives each edge's direction, and return its name.

    If the format has its own syntax for direction, that wins, and the attribute is reported unused.
    """
    if directed is not None or not (found := _direction_attribute(draft)):
        return None
    name, values = found
    said = [two_way_by(name, value) for value in values]
    pairs = {link[:2] for link in draft.links}
    stated = list(zip(draft.links, said, strict=True))
    differing = [link for link, two_way in stated if two_way != link.two_way]
    # A street map marks a two-way street as such, and also lists both of its directions.
    listed_twice = all((b, a) in pairs and not two_way for a, b, two_way, *_ in differing)
    if draft.states_direction:
        if not listed_twice:
            note = msg("“{name}” is not used, because this format states direction another way.")
            draft.account.note(note.using(name=excerpt(name)))
        return None
    if not (listed_twice and is_direction(name)):
        for (link, two_way), value in zip(stated, values, strict=True):
            if value and two_way is None:
                raise _unclear_direction(name, value, link)
        draft.links = [link._replace(two_way=bool(two_way)) for link, two_way in stated]
    draft.states_direction = all(values) or any(said)
    return name
