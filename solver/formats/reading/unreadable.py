"""Recognises unsupported formats, and tells the user what to convert each to."""

import re

from solver.formats.reading.account import fault
from solver.text.messages import Message, msg

_AS_GRAPH = msg("Save the graph as GraphML, GML or DOT.")
_AS_TABLE = msg("Save it as .xlsx or CSV.")
_AS_TEXT = msg("Copy the problem into a plain text file, or paste it.")
_AS_ROWS = msg("Save the edges as CSV, with a row for each, as in A,B,3.")
_BY_HAND = msg("Type the edges, as in S -> A 1, or draw them in the editor.")

_SIGNATURES: tuple[tuple[bytes, Message | str, Message], ...] = (
    (rb"%PDF-", "PDF", _BY_HAND),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|avif)", msg("image"), _BY_HAND),
    (rb"\xd0\xcf\x11\xe0", msg("old or password-protected Office file"), _AS_TABLE),
    (rb"PK\x03\x04.*(opendocument\.spreadsheet)", "OpenDocument", _AS_TABLE),
    (rb"PK\x03\x04.*(Index/Document\.iwa)", "Numbers", _AS_TABLE),
    (rb"PK\x03\x04.*(xl/workbook\.bin)", ".xlsb", _AS_TABLE),
    (rb"PK\x03\x04.*(word/document|opendocument\.text)", msg("word processor"), _AS_TEXT),
    (rb"PK\x03\x04.*(ppt/presentation|opendocument\.pres)", msg("slides"), _BY_HAND),
    (rb"PK\x03\x04.*(Project_xml)", msg("Gephi project"), _AS_GRAPH),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a", msg("archive"), msg("Unpack it.")),
    (rb"\{\\rtf", "RTF", _AS_TEXT),
)
_XML = r"\A\s*+(<[?!][^>]*+>\s*+)*+<"
_FORMATS: tuple[tuple[Message | str, str, str, Message], ...] = (
    # The name, the file extensions, a pattern for the content, and the advice.
    ("draw.io", "drawio", _XML + r"(mxfile|mxGraphModel)\b", _BY_HAND),
    ("GEXF", "gexf", _XML + r"gexf\b", _AS_GRAPH),
    ("SVG", "svg", _XML + r"svg\b", _BY_HAND),
    ("HTML", "", _XML + r"(html|HTML)\b", _AS_TEXT),
    ("JFLAP", "jff", "", _BY_HAND),
    ("OpenStreetMap", "osm", _XML + r"osm\b", msg("Save it as GraphML with OSMnx.")),
    ("Excalidraw", "excalidraw", r'\A\{\s*"type":\s*"excalidraw"', _BY_HAND),
    ("Jupyter", "ipynb", r'\A\{\s*"cells":\s*\[\s*\{', _AS_TEXT),
    ("GeoJSON", "geojson", r'\A\{\s*"type":\s*"FeatureCollection"', _AS_GRAPH),
    ("Prolog", "pro prolog", r"^[a-z]\w*+\(.*\) ?(\.|:-)[ \t]*+(%.*)?$", _AS_ROWS),
    ("PDDL", "pddl", r"^\(define\s*\((domain|problem)\b", _AS_ROWS),
    ("TikZ", "tex tikz", r"^[ \t]*+\\(begin\{tikzpicture|documentclass)", _BY_HAND),
    ("PlantUML", "puml", r"^@startuml", _AS_GRAPH),
    ("TSPLIB", "tsp", r"^(NODE_COORD|EDGE_WEIGHT)_SECTION", _AS_ROWS),
    ("Pajek", "", r"(?i:^\*Vertices\b)", _AS_GRAPH),
    ("Matrix Market", "mtx", r"^%%MatrixMarket", _AS_GRAPH),
    ("TGF", "tgf", r"\A(\d++( .*+)?\n){2,}+#\n\d+ \d", _AS_GRAPH),
    (msg("networkx adjacency list"), "adjlist", "", _AS_GRAPH),
    (
        msg("Mermaid, but not a flowchart"),
        "",
        r"^[ \t]*+((state|sequence|class|er)Diagram(-v2)?|mindmap)$",
        msg("Write it as a flowchart, which begins “graph LR”."),
    ),
    (msg("source code"), "java c cpp cs js ts rs go lisp", "", _AS_ROWS),
)


def _refusal(name: Message | str, advice: Message) -> Exception:
    return fault(msg("This format ({name}) cannot be read. {advice}", name=name, advice=advice))


def refuse_binary(data: bytes) -> None:
    for signature, name, advice in _SIGNATURES:
        if re.match(signature, data, re.DOTALL):
            raise _refusal(name, advice)


def refuse_other_text(text: str, suffix: str) -> None:
    opening = text[:20_000]
    for name, suffixes, pattern, advice in _FORMATS:
        if suffix in suffixes.split() or (pattern and re.search(pattern, opening, re.MULTILINE)):
            raise _refusal(name, advice)
