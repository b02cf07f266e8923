"""What networkx's write_edgelist writes: two nodes, and then a Python dictionary."""

import re

from solver.formats.draft import Draft, Link, check_size, fault
from solver.messages import excerpt, msg

_ROW = re.compile(r"(?P<ends>[^{]+)(?P<gap>[ \t,;|])\{(?P<items>(?:'.*)?)\}")
# A value may be wrapped, as in np.float64(1.5) or Decimal('1.5').
_ITEM = re.compile(r"(?:^|, )'([^']*)': (?:[\w.]+\()?(?:'([^']*)'|([^,()\[{]+))")


def has_dictionaries(opening: str) -> bool:
    return bool(_ROW.fullmatch(opening.partition("\n")[0].strip()))


def read_networkx_edges(text: str) -> Draft:
    check_size(edges=text.count("}\n"))
    draft = Draft(msg("Edge list"))
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        row = _ROW.fullmatch(line)
        # A grid's nodes are written as (0, 1), whatever parts them.
        ends = row and re.findall(rf"\([^()]*\)|[^{row['gap']}]+", row["ends"])
        if not row or not ends or len(ends) != 2:
            why = msg("An edge needs two nodes, but this row is “{text}”.", text=excerpt(line))
            raise fault(why, number)
        own = {name: word or value for name, word, value in _ITEM.findall(row["items"])}
        draft.links.append(Link(ends[0].strip(), ends[1].strip(), False, own, number))
    draft.add_ends()
    return draft
