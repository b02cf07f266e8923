"""DIMACS: `p sp NODES EDGES`, then one-way `a FROM TO COST` or two-way `e FROM TO` lines."""

from solver.formats.draft import Draft, Link, check_size, fault
from solver.messages import excerpt, msg


def read_dimacs(text: str) -> Draft:
    draft, promised = Draft(msg("DIMACS")), 0
    check_size(edges=text.count("\na ") + text.count("\ne "))
    for line, statement in enumerate(text.lower().split("\n"), 1):
        match statement.split():
            case ["a" | "e" as kind, source, target, *numbers] if len(numbers) in (0, 1, 3):
                # A minimum-cost flow arc has two bounds before its cost.
                own = {"cost": numbers[-1]} if numbers else {}
                draft.links.append(Link(source, target, kind == "e", own, line))
            case ["p", _, nodes, edges] if (nodes + edges).isdecimal() and not draft.nodes:
                count, promised = (int(n.lstrip("0")[:20] or 0) for n in (nodes, edges))
                check_size(count, promised)
                draft.nodes = {str(node): {} for node in range(1, count + 1)}
            case ["n", node, role] if node in draft.nodes:
                draft.nodes[node] = {**draft.nodes[node], "start": role == "s", "goal": role == "t"}
            case ["v", node, x, y] if node in draft.nodes:
                draft.nodes[node] = {**draft.nodes[node], "x": x, "y": y}
            case [first, *_] if not first.startswith(("c", "#", "%")):
                why = msg("Expected “p sp NODES EDGES” or “a FROM TO COST”, not “{text}”.")
                raise fault(why.using(text=excerpt(statement.strip())), line)
    if promised != len(draft.links):
        note = msg("The file announces {promised:,} edges but has {n:,}. It may be cut short.")
        draft.notes.append(note.using(promised=promised, n=len(draft.links)))
    return draft
