"""What networkx's write_edgelist writes: two nodes, and then a Python dictionary."""

import re

from solver.formats.drafts import Draft, Link, check_size
from solver.formats.reading import Source
from solver.formats.reading.account import COMMENT, TITLE, fault
from solver.text.messages import excerpt, msg

_ROW = re.compile(r"(?P<ends>[^{]+)(?P<gap>[ \t,;|])\{(?P<items>(?:'.*)?)\}")
# A value may be wrapped, as in np.float64(1.5) or Decimal('1.5').
_ITEM = re.compile(r"(?:^|, )'([^']*)': (?:[\w.]+\()?(?:'([^']*)'|([^,()\[{]+))")
_NOT_A_TITLE = re.compile(r"\{|^\S+\s+\S+\s+[\d.]+$")  # A broken edge, or one with a bare cost.
_MAX_TITLE_LINES = 20


def _link(line: str, number: int = 0) -> Link | None:
    if not (row := _ROW.fullmatch(line.strip())):
        return None
    # A node of a grid graph is written as (0, 1), which may contain the delimiter.
    ends = re.findall(rf"\([^()]*\)|[^{row['gap']}]+", row["ends"])
    if len(ends) != 2 or ends[1].endswith(("=", ":")):  # h = {'S': 5} is an assignment.
        return None
    attrs = {name: word or value for name, word, value in _ITEM.findall(row["items"])}
    return Link(ends[0].strip(), ends[1].strip(), False, attrs, number)


def has_dictionaries(opening: str) -> bool:
    """Whether this is the format. A header above rows with only {} is left to the table reader."""
    first, *rest = opening.split("\n")[: _MAX_TITLE_LINES + 1]
    return bool(_link(first)) or any(link.attributes for link in map(_link, rest) if link)


def read_networkx_edges(source: Source) -> Draft:
    check_size(edges=source.text.count("}\n"))
    draft = Draft(msg("Edge list"), source.account, states_direction=False)
    for number, line in source.lines:
        if not (line := line.strip()) or line.startswith("#"):
            source.account.leave_out([number], COMMENT)
        elif link := _link(line, number):
            draft.links.append(link)
        elif draft.links or _NOT_A_TITLE.search(line):
            why = msg("An edge needs two nodes and a dictionary, but this row is “{text}”.")
            raise fault(why.using(text=excerpt(line)), number)
        else:
            source.account.leave_out([number], TITLE)
    source.account.use_all()
    draft.add_ends()
    return draft
