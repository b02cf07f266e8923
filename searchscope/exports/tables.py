"""The trace table, a row a step, as CSV, Markdown and LaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from searchscope.exports.span import Span
from searchscope.exports.spreadsheet import write_csv
from solver.analysis.step import Step
from solver.recording.events import Event
from solver.recording.recorder import Node
from solver.text.messages import msg

MAX_LISTED = 40
"""Nodes in one cell."""
_OUTCOMES = {Event.START: msg("start"), Event.EXPAND: msg("expanded"), Event.GOAL: msg("goal")}


def _label(step: Step, node: Node) -> str:
    label = step.problem.label(step.trace.states[node])
    return str(msg("{state} [from the goal]", state=label)) if step.trace.backward[node] else label


def _waiting(step: Step, node: Node) -> str:
    text, trace = _label(step, node), step.trace
    if step.search.ranked:
        text += f" ({step.search.show_f(int(trace.g[node]), int(trace.h[node]))})"
    return str(msg("{state} [stale]", state=text)) if step.is_stale(node) else text


def _listed(names: Iterable[str], count: int) -> str:
    more = [str(msg("and {more:,} more", more=count - MAX_LISTED))] * (count > MAX_LISTED)
    return "; ".join([*names, *more])


def _row(step: Step) -> list[str]:
    trace, search, show = step.trace, step.search, step.problem.show
    g, h = int(trace.g[step.node]), int(trace.h[step.node])
    f = search.show_f(g, h) if search.f_name == "f" else show(g + h)
    added = [node for node in trace.new_nodes(step.number) if trace.taken_at[node] > step.number]
    outcome = _OUTCOMES.get(step.event, msg("discarded"))
    if step.node_in_focus != step.node:
        outcome = msg("expanded, and found {goal}", goal=_label(step, step.node_in_focus))
    taken = [_label(step, step.node), show(g), *([show(h), f] if search.informed else [])]
    return [
        str(step.number),
        *(taken if step.number else [""] * len(taken)),
        str(outcome),
        _listed((_label(step, node) for node in added[:MAX_LISTED]), len(added)),
        _listed((_waiting(step, n) for n in step.frontier(MAX_LISTED)), len(step.waiting)),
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
    yield from (_row(Step(run, number)) for number in span.steps)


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
