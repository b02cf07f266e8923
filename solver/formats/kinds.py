"""Detects which kind of problem a file holds and, for a graph, its format."""

import re

from solver.formats.edge_tables.header import named_header
from solver.formats.graphs import mermaid
from solver.formats.graphs.networkx_edges import has_dictionaries
from solver.formats.grids.grid import binary_cells, looks_like_rows
from solver.formats.grids.maze import looks_like_maze
from solver.formats.puzzles.board_file import looks_like_board
from solver.formats.puzzles.sudoku_file import looks_like_sudoku
from solver.formats.reading import Source, fault, read_table
from solver.formats.reading.literals import holds_literals
from solver.formats.typed import is_typed
from solver.options import OptionName
from solver.text.messages import msg

KINDS = {
    "graph": msg("Graph"),
    "grid": msg("Grid"),
    "puzzle": msg("Puzzle"),
    "sudoku": msg("Sudoku"),
}
OPENING = 20_000
"""Detection looks at only this many characters."""

_KIND_SUFFIXES = {"lay": "grid", "sdk": "sudoku", "sdm": "sudoku", "ss": "sudoku"}
_COMMENTS = re.compile(r"(?ms)^[ \t]*+(#|//)[^\n]*|/\*.*?(\*/|\Z)")
_TYPED_LINE = re.compile(r"[-－][->＞－]|<-|[→—=＝：:]| – ")
_NUMBERED_NODE = re.compile(r"""\{\s*+["']?\d++["']?\s*+:""")
_SIGNATURES = {
    "xml": r"<[?!a-z]",
    "dot": r'(strict\s+)?(di)?graph\s*+("[^"]*"|[\w.]+)?\s*\{',
    "gml": r'(\w++\s++(?>"[^"]*"|\S+)\s++){0,9}?graph\s*\[',
    "dimacs": r"(c.*+\s++)*+p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d",
}
_FORMAT_SUFFIXES = {"dot": "dot", "gv": "dot", "gml": "gml", "gr": "dimacs", "mmd": "mermaid"}
_FORMAT_SUFFIXES |= dict.fromkeys(("edgelist", "csv", "tsv"), "table")


def _opening(source: Source) -> str:
    """The start of the file, cut at the end of a line."""
    text = source.text[:OPENING]
    return text if text == source.text else text.rpartition("\n")[0] or text


def format_of(source: Source) -> str:
    """A graph's format, detected from the content or else from the file's extension."""
    opening = _COMMENTS.sub("", source.text[:OPENING].strip()).lstrip()
    for name, signature in _SIGNATURES.items():
        if re.match(signature, opening, re.IGNORECASE):
            return name
    if mermaid.OPENING.match(source.text[:OPENING]):
        return "mermaid"
    if has_dictionaries(opening):
        return "networkx"
    if holds_literals(source, opening):
        return "literals"
    if source.suffix in _FORMAT_SUFFIXES:
        return _FORMAT_SUFFIXES[source.suffix]
    if source.sheet is not None and "\t" in source.text:
        return "table"
    lines = [line for line in opening.split("\n") if line.strip()][:50]
    typed = sum(bool(_TYPED_LINE.search(line)) and line.count("|") < 2 for line in lines)
    return "typed" if 2 * typed >= len(lines) or is_typed(_opening(source)) else "table"


def _is_binary_maze(rows: list[list[str]], is_truncated: bool, graph_expected: bool) -> bool:
    """Tell a maze of 0 and 1 from an adjacency matrix, whose diagonal is mostly 0."""
    if len(rows) < 2 or len(rows[0]) < 3:
        return False
    repeats_an_end = any(sum(row.count(end) for row in rows) > 1 for end in "SG")
    may_be_edges = all(len(row) == 3 and row[0] != row[1] for row in rows)
    if repeats_an_end or (may_be_edges and graph_expected):
        return False
    if is_truncated:  # The top of a large matrix holds the square in its top left corner.
        rows = [row[: len(rows)] for row in rows[: len(rows[0])]]
    if any(len(row) != len(rows) for row in rows):
        return True
    loops = sum(row[at] != "0" for at, row in enumerate(rows))
    is_symmetric = rows == [list(column) for column in zip(*rows, strict=True)]
    is_walled = set(rows[0] + rows[-1]) == {"1"}
    return not graph_expected and loops > 0 and (is_walled or not is_symmetric)


def _holds_labelled_puzzles(text: str) -> bool:
    """Whether most lines are like “Easy: 1 3 4 8 6 2 7 0 5”, which also parses as a typed graph."""
    lines = [line for line in _COMMENTS.sub("", text).split("\n") if line.strip()][:20]
    values = [Source(line.rpartition(":")[2]) for line in lines if ":" in line]
    puzzles = sum(looks_like_sudoku(value) or looks_like_board(value) for value in values)
    return bool(lines) and 2 * puzzles >= len(lines)


def kind_of(source: Source, graph_expected: bool = False) -> str:
    if source.suffix in _KIND_SUFFIXES:
        return _KIND_SUFFIXES[source.suffix]
    if (name := format_of(source)) not in ("table", "typed", "literals"):
        return "graph"
    text, is_truncated = _opening(source), len(source.text) > OPENING
    # Graph syntax is stronger evidence than the heuristics below.
    has_syntax = is_typed(text) if name == "typed" else _NUMBERED_NODE.search(text)
    if has_syntax and (graph_expected or not _holds_labelled_puzzles(text)):
        return "graph"
    # Each test gets a new Source, so that it does not mark the real one's lines as used.
    if named_header(read_table(Source(text), lambda rows: None).rows) is not None:
        return "graph"
    if looks_like_sudoku(Source(text)):
        return "sudoku"
    if looks_like_board(Source(text)):
        return "puzzle"
    if looks_like_rows(text) or looks_like_maze(Source(text)):
        return "grid"
    return "grid" if _is_binary_maze(binary_cells(text), is_truncated, graph_expected) else "graph"


def refuse_unless_a_graph(source: Source) -> None:
    if (kind := kind_of(source, graph_expected=True)) != "graph":
        why = msg("This is not a graph. It looks like the problem “{kind}”, so open it as that.")
        raise fault(why.using(kind=OptionName(kind, KINDS[kind])))
