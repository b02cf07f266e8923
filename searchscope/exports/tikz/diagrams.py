"""A picture of plain shapes in TikZ. Each role becomes a named style, with the page's colours."""

from collections.abc import Iterator

from searchscope.exports.latex import latex
from searchscope.exports.plain_svg import paint_of
from searchscope.exports.tikz.figure import ANCHORS, POINTS_IN_A_UNIT, Figure, cm, point
from searchscope.scenes.shapes import TEXT_SIZE, Box, Diagram, Label, Line, Shape


def _colour(code: str) -> str:
    digits = code[1:] if len(code) == 7 else "".join(2 * digit for digit in code[1:])
    red, green, blue = bytes.fromhex(digits)
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _points(units: float) -> str:
    return f"{units * POINTS_IN_A_UNIT:.2f}pt"


def _options(tag: str, role: str) -> Iterator[str]:
    paint = paint_of(tag, "diagram", role)
    if tag == "text":
        yield f"text={_colour(paint['fill'])}, inner sep=0pt"
        return
    if paint.get("fill", "").startswith("#"):
        yield f"fill={_colour(paint['fill'])}, fill opacity={paint.get('fill-opacity', 1)}"
    if paint.get("stroke", "").startswith("#"):
        yield f"draw={_colour(paint['stroke'])}, draw opacity={paint.get('stroke-opacity', 1)}"
        yield f"line width={_points(float(paint.get('stroke-width', 1)))}, line join=round"
    if "stroke-dasharray" in paint:
        yield "densely dashed"


def _tag(shape: Shape) -> str:
    if isinstance(shape, Line):
        return "polygon" if shape.closed else "polyline"
    return "text" if isinstance(shape, Label) else "rect"


def _style(shape: Shape) -> str:
    return f"{shape.role} {type(shape).__name__.lower()}"


def _command(shape: Shape) -> str:
    if isinstance(shape, Line):
        corners = [*(point(*each) for each in shape.points), *["cycle"] * shape.closed]
        return rf"\path[{_style(shape)}] {' -- '.join(corners)};"
    if isinstance(shape, Box):
        corner = point(shape.x - shape.width / 2, shape.y + shape.height / 2)
        size = f"({cm(shape.width)}, {cm(shape.height)})"
        # A radius of more than half a side, after rounding, would make the corners cross.
        rounded = f", rounded corners={_points(0.92 * shape.radius)}" if shape.radius else ""
        return rf"\path[{_style(shape)}{rounded}] {corner} rectangle +{size};"
    font = rf"\sffamily\fontsize{{{_points(shape.size)}}}{{0}}\selectfont"
    options = f"{_style(shape)}, anchor={ANCHORS[shape.anchor]}, font={font}"
    return rf"\node[{options}] at {point(shape.x, shape.baseline)} {{{latex(shape.text)}}};"


def key_style(symbol: str) -> str:
    """The options of the node that draws a symbol of the legend."""
    form, role = symbol.split(" ", 1)
    outline = {"disc": "circle", "cross": "cross out", "line": "strike out"}.get(form, "rectangle")
    tag = "polyline" if form in ("cross", "line") else "rect"
    return ", ".join([outline, "inner sep=0pt", *_options(tag, role)])


def diagram_figure(diagram: Diagram) -> Figure:
    shapes = [
        shape for shape in diagram.shapes if not (isinstance(shape, Box) and shape.attributes)
    ]
    roles = {_style(shape): (_tag(shape), shape.role) for shape in shapes}
    styles = [
        rf"\tikzset{{{name}/.style={{{', '.join(_options(*of))}}}}}" for name, of in roles.items()
    ]
    commands = [*styles, *map(_command, shapes)]
    return Figure(commands, max(diagram.width, 520), diagram.height, 0, TEXT_SIZE, styles=None)
