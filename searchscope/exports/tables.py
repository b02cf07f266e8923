"""The trace table, a row a step, as CSV, Markdown and LaTeX."""

import re
import unicodedata
from collections.abc import Iterator

from searchscope.exports.span import Span
from searchscope.exports.spreadsheet import write_csv


def _rows(span: Span) -> Iterator[list[str]]:
    """The headings come first."""
    yield [str(column.title) for column in next(span.frames()).columns()]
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


def _preamble(body: str) -> Iterator[str]:
    unusual = sorted({char for char in body if not char.isascii()})
    japanese = any(unicodedata.east_asian_width(char) in "WFH" for char in unusual)
    if japanese:
        yield "% !TeX program = lualatex"
    yield r"\documentclass{article}"
    yield r"\usepackage[landscape,margin=18mm]{geometry}"
    yield r"\usepackage{array,iftex,longtable}"
    yield r"\ifPDFTeX"
    yield r"  \usepackage[T1]{fontenc}"
    if unusual:
        yield "  % A character that pdfLaTeX lacks is shown by its number."
        yield r"  \newcommand\spare[2]{\ifcsname u8:\detokenize{#1}\endcsname\else"
        yield r"    \DeclareUnicodeCharacter{#2}{\mbox{[U+#2]}\allowbreak}\fi}"
        yield from (rf"  \spare{{{char}}}{{{ord(char):04X}}}" for char in unusual)
    yield r"\fi"
    if japanese:
        yield r"\ifLuaTeX\usepackage{luatexja}\fi"


def as_latex(span: Span) -> str:
    head, *rows = ([_latex(cell) for cell in row] for row in _rows(span))
    columns = "".join(
        rf">{{\raggedright\arraybackslash}}p{{{width}\linewidth}}" if width else "r"
        for _, width in next(span.frames()).columns()
    )
    lines = [
        r"\begin{document}",
        rf"\section*{{{_latex(span.title)}}}",
        _latex(span.statement),
        r"\small",
        rf"\begin{{longtable}}{{{columns}}}",
        " & ".join(rf"\textbf{{{cell}}}" for cell in head) + r" \\ \hline \endhead",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\hline",
        r"\end{longtable}",
        r"\noindent " + _latex(_verdict(span)),
        r"\end{document}",
    ]
    return "\n".join([*_preamble("".join(lines)), *lines, ""])
