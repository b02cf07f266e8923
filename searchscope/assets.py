"""One script and one stylesheet for every page, at an address that changes when they do."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
"""A wheel has templates/ and static/ inside the package. A checkout has them beside it."""
STATIC = ROOT / "static"

_LIBRARIES = ("vendor/htmx.min.js", "vendor/hx-sse.min.js")
EDITOR = "vendor/codemirror.js"
"""Only one page loads this, so a site neither packs it nor fetches it beforehand."""
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|const) (\w+)", re.MULTILINE)
_VARIABLE = re.compile(r"(--[\w-]+):([^;]+);")
_LIGHT_DARK = re.compile(r"light-dark\((#\w+), #\w+\)")


class Asset(NamedTuple):
    data: bytes
    mimetype: str


def _read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _scene_rules() -> str:
    """The shared marks come first, so that a problem's own rules can override them."""
    sheets = sorted(STATIC.glob("scenes/*.css"), key=lambda path: (path.stem != "marks", path))
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def stylesheets() -> str:
    """Every rule, for a page: those of the scenes, then the page's own in order of name."""
    page_rules = (_read(sheet.name) for sheet in sorted(STATIC.glob("*.css")))
    return "\n".join([_scene_rules(), *page_rules])


def light_theme() -> dict[str, str]:
    """The colours and fonts of theme.css, by names such as "--ink"."""
    variables = _VARIABLE.findall(_read("theme.css"))
    return {name: _LIGHT_DARK.sub(r"\1", " ".join(value.split())) for name, value in variables}


def scene_stylesheet(theme: dict[str, str]) -> str:
    """The rules that paint scenes, with each var() replaced by its value in a theme."""
    return re.sub(r"var\((--[\w-]+)\)", lambda found: theme[found[1]], _scene_rules())


def _light_theme_for_older_browsers() -> str:
    colours = (f"{name}: {value};" for name, value in light_theme().items())
    theme = ":root, :root[data-theme] { color-scheme: light; " + " ".join(colours) + " }"
    return "@supports not (color: light-dark(red, red)) { " + theme + " }"


def bundle(folder: str = ".") -> str:
    """A folder's modules as one script: each in a scope of its own, after those that it imports.

    Modules may import only names from their neighbours, and export only functions and constants.
    """
    linked: dict[str, str] = {}

    def link(name: str) -> None:
        source = _read(f"{folder}/{name}")
        for _, imported in _IMPORT.findall(source):
            link(imported)
        exported = ", ".join(each for _, each in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1 \2", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        linked.setdefault(
            name, f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();'
        )

    for module in sorted(STATIC.glob(f"{folder}/*.js")):
        link(module.name)
    return "\n".join(['(() => {\n"use strict";\nconst modules = {};', *linked.values(), "})();"])


def build_assets() -> tuple[str, dict[str, Asset]]:
    """The version, and the assets by name. MIME types are given, as Windows may guess wrongly."""
    styles = f"{stylesheets()}\n{_light_theme_for_older_browsers()}"
    script = "\n".join([*map(_read, _LIBRARIES), bundle()])
    assets = {
        "searchscope.js": Asset(script.encode(), "text/javascript"),
        "searchscope.css": Asset(styles.encode(), "text/css"),
        "icon.svg": Asset(_read("icon.svg").encode(), "image/svg+xml"),
        EDITOR: Asset((STATIC / EDITOR).read_bytes(), "text/javascript"),
        "vendor/inter.woff2": Asset((STATIC / "vendor/inter.woff2").read_bytes(), "font/woff2"),
    }
    return hashlib.sha256(b"".join(each.data for each in assets.values())).hexdigest()[:12], assets
