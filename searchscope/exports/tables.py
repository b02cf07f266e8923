"""The trace table, a row a step, as CSV, Markdown and LaTeX."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

from searchscope.exports.span import Span
from searchscope.exports.spreadsheet import write_csv
from searchscope.templating import render


def _rows(span: Span) -> Iterator[list[str]]:
    """The headings come first."""
    yield [str(title) for title, _ in next(span.frames()).columns()]
    yield from (frame.row() for frame in span.frames())


def _verdict(span: Span) -> str:
    run = span.run
    return str(run.verdict.reason) if span.steps[-1] == run.trace.steps else ""


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def as_csv(span: Span) -> str:
    rows = list(_rows(span))
    if not span.is_whole:
        rows.append([str(span.statement), *[""] * (len(rows[0]) - 1)])
    return write_csv(rows)


def _markdown(text: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#@{}]|:(?=\S)|(?<=www)\.", r"\\\g<0>", _one_line(str(text)))


def as_markdown(span: Span) -> str:
    head, *body = ([_markdown(cell) for cell in row] for row in _rows(span))
    table = "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])
    title, statement = _markdown(span.title), _markdown(span.statement)
    return f"# {title}\n\n{statement}\n\n{table}\n\n{_markdown(_verdict(span))}".rstrip() + "\n"


_LATEX = str.maketrans(
    {
        **{char: "\\" + char for char in "#$%&_{}"},
        # Braces keep these from joining into ligatures, or being read as part of a line break.
        **{char: char + "{}" for char in "-<>"},
        **{char: "{" + char + "}" for char in "[]*"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        "∅": r"$\emptyset$",
        "−": "$-$",
        "√": r"$\surd$",
        "≈": r"$\approx$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "∞": r"$\infty$",
    }
)


def _latex(text: object) -> str:
    plain = unicodedata.normalize("NFC", _one_line(str(text)))
    return plain.translate(_LATEX).replace(",,", ",{},{}")


def as_latex(span: Span) -> str:
    rows = [[_latex(cell) for cell in row] for row in _rows(span)]
    texts = {"title": span.title, "statement": span.statement, "verdict": _verdict(span)}
    escaped = {name: _latex(text) for name, text in texts.items()}
    used = set("".join(chain(escaped.values(), *rows)))
    unusual = [(char, ord(char)) for char in sorted(used) if not char.isascii()]
    japanese = any(unicodedata.east_asian_width(char) in "WFH" for char, _ in unusual)
    values = {"columns": next(span.frames()).columns(), "unusual": unusual, "japanese": japanese}
    return str(render("exports/table.tex", rows=rows, **values, **escaped))
