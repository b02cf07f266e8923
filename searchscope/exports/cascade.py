"""Turns the page's stylesheets into plain SVG attributes, which every drawing program reads."""

import ast
import operator
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from PIL import ImageColor

_DRAWING = re.compile(
    r"--.*|(fill|stroke)(-.*)?|font-(family|size|weight)|text-(anchor|decoration)"
    r"|display|opacity|paint-order|shape-rendering|vector-effect|white-space"
)
_SKIPPING = {"skip_comments": True, "skip_whitespace": True}
_ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


@lru_cache(maxsize=1)
def _matcher(css: str) -> Any:
    """Rules under @media are for screens of some size, and are left out."""
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(css, **_SKIPPING):
        if rule.type != "qualified-rule":
            continue
        declared = {
            each.name: each.value
            for each in tinycss2.parse_blocks_contents(rule.content, **_SKIPPING)
            if each.type == "declaration" and _DRAWING.fullmatch(each.name)
        }
        with suppress(cssselect2.SelectorError):  # Such as :focus-visible, which no still has.
            for selector in cssselect2.compile_selector_list(rule.prelude) if declared else ():
                matcher.add_selector(selector, declared)
    return matcher


def _calculate(node: ast.expr) -> float:
    match node:
        case ast.BinOp(left, sign, right):
            return float(_ARITHMETIC[type(sign)](_calculate(left), _calculate(right)))
        case ast.Call(ast.Name("min"), terms):
            return min(map(_calculate, terms))
    return float(ast.literal_eval(node))


def _mix(first: str, second: str) -> str:
    colour, percent = first.split()
    share = float(percent.rstrip("%")) / 100
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(second), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()


def _pieces(tokens: list[Any], variables: Mapping[str, Any]) -> Iterator[str]:
    for token in tokens:
        if token.type != "function":
            yield token.serialize()
            continue
        inside = _resolve(token.arguments, variables)
        parts = [part.strip() for part in inside.split(",")]
        match token.name:
            case "var":
                yield (
                    _resolve(variables[parts[0]], variables) if parts[0] in variables else parts[1]
                )
            case "light-dark":
                yield parts[0]
            case "color-mix":
                yield _mix(*parts[1:])
            case "calc":
                yield f"{_calculate(ast.parse(inside.replace('px', ''), mode='eval').body):g}"
            case _:
                yield f"{token.name}({inside})"


def _resolve(tokens: list[Any], variables: Mapping[str, Any]) -> str:
    return "".join(_pieces(tokens, variables)).strip()


def apply_styles(root: Element, css: str) -> None:
    """Give each element its declared values in the light theme, as attributes."""
    matcher = _matcher(css)
    # All are matched first, since a selector may ask whether an attribute is there.
    matched = [
        (each, {name: value for *_, rule in matcher.match(each) for name, value in rule.items()})
        for each in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    ]
    scopes: dict[Element, dict[str, Any]] = {}
    for each, declared in matched:
        own = {name: declared.pop(name) for name in list(declared) if name.startswith("--")}
        inherited = scopes[each.parent.etree_element] if each.parent else {}
        scopes[each.etree_element] = variables = inherited | own
        for name, tokens in declared.items():
            each.etree_element.set(name, _resolve(tokens, variables))
