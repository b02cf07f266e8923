"""DIMACS: `p sp NODES EDGES`, then one-way `a FROM TO COST` or two-way `e FROM TO` lines."""

from solver.formats.drafts import Draft, Link, check_size
from solver.formats.reading import Reason, Source, fault
from solver.text.messages import excerpt, msg

_SUPPLY = Reason(msg("a number on a node"), True)


def read_dimacs(file: Source) -> Draft:
    draft, text, announced = Draft(msg("DIMACS"), file.account), file.text, 0
    file.account.use_all()
    check_size(edges=text.count("\na ") + text.count("\ne "))
    for line, statement in enumerate(text.lower().split("\n"), 1):
        match statement.split():
            case ["a" | "e" as kind, source, target, *numbers] if len(numbers) in (0, 1, 3):
                # A minimum-cost flow arc has two bounds before its cost.
                attrs = dict(zip(("cost", "capacity", "least flow"), numbers[::-1], strict=False))
                draft.links.append(Link(source, target, kind == "e", attrs, line))
            case ["p", _, nodes, edges] if (nodes + edges).isdecimal() and not draft.nodes:
                count, announced = (int(n.lstrip("0")[:20] or 0) for n in (nodes, edges))
                check_size(count, announced)
                draft.nodes = {str(node): {} for node in range(1, count + 1)}
            case ["n", node, "s" | "t" as role] if node in draft.nodes:
                draft.update_node(node, {"start": role == "s", "goal": role == "t"})
            case ["n", node, _] if node in draft.nodes:
                file.account.leave_out([line], _SUPPLY)
            case ["v", node, x, y] if node in draft.nodes:
                draft.update_node(node, {"x": x, "y": y})
            case [first, *_] if not first.startswith(("c", "#", "%")):
                why = msg("Expected “p sp NODES EDGES” or “a FROM TO COST”, not “{text}”.")
                raise fault(why.using(text=excerpt(statement.strip())), line)
    if announced != len(draft.links):
        note = msg("The file announces {promised:,} edges but has {n:,}. It may be cut short.")
        file.account.note(note.using(promised=announced, n=len(draft.links)))
    return draft
