"""A game tree in TikZ."""

from collections.abc import Iterator

from searchscope.exports.latex import latex
from searchscope.exports.tikz.figure import ANCHORS, Figure, cm, node_names, place, point
from searchscope.scenes.games.drawing import TEXT_SIZE, Drawing, Spot

_LINKS = {
    "": "link",
    "tree": "tree link",
    "pruned": "pruned link",
    "playout": "playout link",
    "path": "path link",
    "path gap": "path link, dotted",
}
_ROLES = {"current": "current", "expanded": "visited", "pruned": "pruned", "played": "played"}


def _spot(name: str, spot: Spot) -> Iterator[str]:
    face, role = spot.face, _ROLES.get(spot.role.split()[0], "")
    size = f"minimum width={cm(face.width)}cm, minimum height={cm(face.height)}cm"
    # TikZ puts a triangle's centre a little towards its base, so place it by the apex.
    apex = {"max": -face.height / 2, "min": face.height / 2}.get(face.shape, 0)
    yield place(name, spot.x, spot.y + apex, [f"{face.shape} node", role, size])
    if spot.inside:
        at = point(spot.x, spot.y + face.text_y)
        yield rf"\node[{role or 'unread'} value] at {at} {{{latex(spot.inside)}}};"


def game_figure(drawing: Drawing) -> Figure:
    commands = []
    for link in drawing.links_by_weight:
        style = "best link" if drawing.concluded and link.role == "path" else _LINKS[link.role]
        commands.append(rf"\draw[{style}] {' -- '.join(point(*each) for each in link.points)};")
    commands += [
        rf"\pic at {point(*each.cut_at)} {{cut}};" for each in drawing.links if each.cut_at
    ]
    for name, spot in zip(node_names(s.name for s in drawing.spots), drawing.spots, strict=True):
        commands += _spot(name, spot)
    for label in drawing.labels:
        style = f"{label.role.replace('-', ' ')} note, anchor={ANCHORS[label.anchor]}"
        commands.append(rf"\node[{style}] at {point(label.x, label.y)} {{{latex(label.text)}}};")
    return Figure(commands, drawing.width, drawing.height, 0, TEXT_SIZE, "exports/game_styles.tex")
