"""The trace table, a row a step, as CSV, Markdown and LaTeX."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from searchscope.explorer.frame import Column
from searchscope.exports.latex import latex, latex_document, one_line
from searchscope.exports.span import LETTERS, Span
from searchscope.exports.spreadsheet import write_csv
from searchscope.templating import render
from solver.text.messages import Message, msg


class Table(NamedTuple):
    title: Message
    statement: Message
    columns: list[Column]
    rows: list[list[str]]
    """The headings come first."""
    verdict: Message | str


def _tables(span: Span) -> Iterator[Table]:
    for index, title in enumerate(span.titles):
        side, run = span.side(index), span.runs[index]
        columns = side.at(0)[0].columns()
        rows = [[str(heading) for heading, _ in columns], *(frame.row() for [frame] in side)]
        verdict = run.verdict.reason if side.last == run.trace.steps else ""
        yield Table(title, side.statement, columns, rows, verdict)


def _side_by_side(span: Span) -> list[list[str]]:
    """One row for both runs' step. A run that has ended has blank cells."""
    rows = [[str(msg("Step"))], *([str(step)] for step in span.places)]
    for letter, table in zip(LETTERS, _tables(span), strict=True):
        (_, *headings), *body = table.rows
        cells = {step: rest for step, *rest in body}
        rows[0] += [str(msg("{letter}: {title}", letter=letter, title=each)) for each in headings]
        for row in rows[1:]:
            row += cells.get(row[0], [""] * len(headings))
    return rows


def as_csv(span: Span) -> str:
    rows = _side_by_side(span) if span.comparing else next(_tables(span)).rows
    notes = [*span.titles * span.comparing, *([] if span.is_whole else [span.statement])]
    return write_csv([*rows, *([str(note), *[""] * (len(rows[0]) - 1)] for note in notes)])


def _markdown(text: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#@{}]|:(?=\S)|(?<=www)\.", r"\\\g<0>", one_line(str(text)))


def _markdown_section(table: Table) -> str:
    head, *body = ([_markdown(cell) for cell in row] for row in table.rows)
    lines = "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])
    title, statement = _markdown(table.title), _markdown(table.statement)
    return f"# {title}\n\n{statement}\n\n{lines}\n\n{_markdown(table.verdict)}".rstrip() + "\n"


def as_markdown(span: Span) -> str:
    return "\n".join(map(_markdown_section, _tables(span)))


def as_latex(span: Span) -> str:
    packages = "\\usepackage[landscape,margin=18mm]{geometry}\n\\usepackage{array,longtable}"
    return latex_document(packages, render("exports/table.tex", tables=_tables(span), latex=latex))
