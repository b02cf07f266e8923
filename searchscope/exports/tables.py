"""The trace table, a row a step, as CSV, Markdown and LaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from searchscope.exports.span import Span
from searchscope.exports.spreadsheet import write_csv
from solver.events import Event
from solver.frame import Frame
from solver.messages import msg
from solver.record import Node

MOST_LISTED = 40
"""Nodes in one cell."""
_OUTCOMES = {Event.START: msg("start"), Event.EXPAND: msg("expanded"), Event.GOAL: msg("goal")}


def _label(frame: Frame, node: Node) -> str:
    label = frame.problem.label(frame.trace.states[node])
    return str(msg("{state} [from the goal]", state=label)) if frame.trace.backward[node] else label


def _waiting(frame: Frame, node: Node) -> str:
    text, trace = _label(frame, node), frame.trace
    if frame.search.ranked:
        text += f" ({frame.search.show_f(int(trace.g[node]), int(trace.h[node]))})"
    return str(msg("{state} [stale]", state=text)) if frame.is_stale(node) else text


def _listed(names: Iterable[str], count: int) -> str:
    more = [str(msg("and {more:,} more", more=count - MOST_LISTED))] * (count > MOST_LISTED)
    return "; ".join([*names, *more])


def _row(frame: Frame) -> list[str]:
    trace, search, show = frame.trace, frame.search, frame.problem.show
    g, h = int(trace.g[frame.node]), int(trace.h[frame.node])
    f = search.show_f(g, h) if search.f_name == "f" else show(g + h)
    added = [node for node in trace.new_nodes(frame.step) if trace.left[node] > frame.step]
    outcome = _OUTCOMES.get(frame.event, msg("discarded"))
    if frame.focus != frame.node:
        outcome = msg("expanded, and found {goal}", goal=_label(frame, frame.focus))
    taken = [_label(frame, frame.node), show(g), *([show(h), f] if search.informed else [])]
    return [
        str(frame.step),
        *(taken if frame.step else [""] * len(taken)),
        str(outcome),
        _listed((_label(frame, node) for node in added[:MOST_LISTED]), len(added)),
        _listed((_waiting(frame, n) for n in frame.frontier(MOST_LISTED)), len(frame.waiting)),
    ]


def _rows(span: Span) -> Iterator[list[str]]:
    """The headings come first."""
    run = span.live.run
    frontier = msg("Frontier, in order")
    if run.search.ranked:
        frontier = msg("Frontier, in order ({priority})", priority=run.search.f_name)
    costs = "ghf" if run.search.informed else "g"
    head = [msg("Step"), msg("Node taken"), *costs, msg("Outcome"), msg("Added"), frontier]
    yield [str(each) for each in head]
    yield from (_row(Frame(run, step)) for step in span.steps)


def _verdict(span: Span) -> str:
    run = span.live.run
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
    name, outcome, added, frontier = (
        rf">{{\raggedright\arraybackslash}}p{{{share}\linewidth}}"
        for share in (0.13, 0.09, 0.17, 0.31)
    )
    lines = [
        r"\begin{document}",
        rf"\section*{{{_latex(span.title)}}}",
        _latex(span.statement),
        r"\small",
        rf"\begin{{longtable}}{{r{name}{'r' * (len(head) - 5)}{outcome}{added}{frontier}}}",
        " & ".join(rf"\textbf{{{cell}}}" for cell in head) + r" \\ \hline \endhead",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\hline",
        r"\end{longtable}",
        r"\noindent " + _latex(_verdict(span)),
        r"\end{document}",
    ]
    return "\n".join([*_preamble("".join(lines)), *lines, ""])
