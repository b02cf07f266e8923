"""Updates a typed graph's text to match the current start, goals and estimates."""

from dataclasses import replace

from solver.formats import typed
from solver.formats.graph import Graph
from solver.formats.typed import read_typed, write_typed


def split_comment(line: str) -> tuple[str, str]:
    """A line's statement, and its comment with the space before it."""
    matches = typed.TOKEN.finditer(line.translate(typed.FULL_WIDTH))
    code = next((line[: match.start()].rstrip() for match in matches if match[2]), line)
    return code, line[len(code) :]


def restate(text: str, graph: Graph) -> str:
    """Text that reads as `graph`, and keeps the comments of the text that it came from.

    >>> graph = read_typed(text := "S -> A\\nA -> G\\ngoal = G  # home\\n")
    >>> restate(text, replace(graph, start="S", goals=["A"]))
    'S -> A\\nA -> G\\ngoal = A  # home\\nstart = S\\n'
    """
    if not text:
        return write_typed(graph)
    written = read_typed(text)
    lines = typed.split_lines(text.rstrip())
    if written.edges != graph.edges:
        comments = (split_comment(line)[1].lstrip() for line in lines)
        return "".join(f"{comment}\n" for comment in comments if comment) + write_typed(graph)
    old, new = _statements(written), _statements(graph)
    if old == new:
        return text
    changed = {each: new.get(each, "") for each in old | new if old.get(each) != new.get(each)}
    unwritten, kept = dict(changed), []
    for line in lines:
        if (subject := _subject(line, graph)) not in changed:
            kept.append(line)
        elif rewritten := (unwritten.pop(subject, "") + split_comment(line)[1]).lstrip():
            kept.append(rewritten)
    return "".join(f"{line}\n" for line in [*kept, *unwritten.values()])


def _statements(graph: Graph) -> dict[str, str]:
    """The statements of a graph's start, goals and estimates, keyed by `_subject`."""
    lines = write_typed(replace(graph, nodes=[], edges=[], positions={})).split("\n")
    return {_subject(line, graph): line for line in lines if line}


def _subject(line: str, graph: Graph) -> str:
    """`start`, `goal` or `h(NODE)`, if the line sets one of those."""
    tokens = list(typed.tokenize(line))
    if not any(token.kind == "=" for token in tokens):
        return ""
    keyword = tokens[0].text.lower().removesuffix("s")
    return f"h({graph.find(tokens[2].text)})" if keyword == "h" else keyword
