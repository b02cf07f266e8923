"""Splits a line into names, numbers and signs.

>>> tokenize("Ｘ ≠ abs(Y−1)  # a comment")
['X', '!=', 'abs', '(', 'Y', '-', '1', ')']
"""

import re

from solver.constraints.language.limits import MAX_NAME_LENGTH, MAX_NUMBER
from solver.formats.typed import FULL_WIDTH, Mistake
from solver.text.messages import excerpt, msg

KEYWORDS = ("and", "or", "not", "abs", "alldiff")
_TOKEN = re.compile(r"\d+\.\d+|\w+|\.{2,3}|[<>=!]=|=<|[=-]>|<>|&&|\|\||\*\*|\S")
_SPELLINGS = {
    **{"=": "==", "≠": "!=", "<>": "!=", "≤": "<=", "≦": "<=", "≥": ">=", "≧": ">="},
    **{"&&": "and", "∧": "and", "||": "or", "∨": "or", "¬": "not", "alldifferent": "alldiff"},
    **{
        "−": "-",
        "–": "-",
        "×": "*",
        "…": "..",
        "...": "..",
        "~": "..",
        "〜": "..",
        "、": ",",
        ";": ",",
    },
    **{keyword: keyword for keyword in KEYWORDS},
}


def without_comment(line: str) -> str:
    return line.translate(FULL_WIDTH).partition("#")[0].strip().rstrip(",;").strip()


def tokenize(line: str) -> list[str]:
    return [_SPELLINGS.get(each.lower(), each) for each in _TOKEN.findall(without_comment(line))]


def is_name(token: str) -> bool:
    return token.isidentifier() and token not in KEYWORDS


def read_name(token: str) -> str:
    if not is_name(token):
        why = msg("“{text}” is not a name. A name starts with a letter, and is none of {keywords}.")
        raise Mistake(why.using(text=excerpt(token), keywords=", ".join(KEYWORDS)))
    if len(token) > MAX_NAME_LENGTH:
        raise Mistake(msg("A name may have up to {most} characters.", most=MAX_NAME_LENGTH))
    return token


def read_whole_number(token: str) -> int:
    if re.fullmatch(r"[0-9]+[^\W\d]\w*", token):
        why = msg(
            "“{text}” is neither a number nor a name. "
            "A name starts with a letter, and a product needs *."
        )
        raise Mistake(why.using(text=excerpt(token)))
    if not re.fullmatch(r"0|[1-9][0-9]{0,6}", token) or int(token) > MAX_NUMBER:
        why = msg("“{text}” is not a whole number of up to {most:,}, written with digits alone.")
        raise Mistake(why.using(text=excerpt(token), most=MAX_NUMBER))
    return int(token)
