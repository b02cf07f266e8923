"""Text as LaTeX, in which a user's names stay text."""

import re
import unicodedata

from searchscope.templating import render

_ESCAPES = str.maketrans(
    {
        **{char: "\\" + char for char in "#$%&_{}"},
        # Braces keep these from joining into ligatures, or being read as part of a line break.
        "-": "-{}",
        **{char: "{" + char + "}" for char in "[]*"},
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        "α": r"$\alpha$",
        "β": r"$\beta$",
        "∅": r"$\emptyset$",
        "−": "$-$",
        "⋮": r"$\vdots$",
        "√": r"$\surd$",
        "≈": r"$\approx$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "∞": r"$\infty$",
    }
)


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def latex(text: object) -> str:
    plain = unicodedata.normalize("NFC", one_line(str(text)))
    return plain.translate(_ESCAPES).replace(",,", ",{},{}")


def latex_document(packages: str, body: str) -> str:
    """A whole document, whose preamble provides for the characters that the body uses."""
    unusual = [(char, ord(char)) for char in sorted(set(body)) if not char.isascii()]
    japanese = any(unicodedata.east_asian_width(char) in "WFH" for char, _ in unusual)
    values = {"packages": packages, "body": body.strip(), "unusual": unusual, "japanese": japanese}
    return str(render("exports/document.tex", **values))
