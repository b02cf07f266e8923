"""The typed graph format: one statement a line.

>>> read_typed('S -> A 2\\nA -- "Old Town"\\nstart = S').nodes
['S', 'A', 'Old Town']
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from solver.errors import InputError
from solver.formats.graph import MAX_COST, MAX_NAME_LENGTH, Edge, Graph, out_of_range
from solver.options import read_number, spell
from solver.text.messages import Message, excerpt, msg

_QUOTED = r'"(?:[^"\\]|\\.)*"|“[^”]*”'
_WORD = r'(?:(?!<-|->|--)[^\s"“#:=(),;→—])+'
TOKEN = re.compile(rf"({_QUOTED})|(#.*)|({_WORD})|(<->|<-|-{{1,40}}>|--|\S)")
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Word processors turn -> and -- into these.
_SYMBOLS = {"→": "->", "-->": "->", "—": "--", "<->": "--", ";": ","}
LINE_END = re.compile(r"\r\n|\r|\n")
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Token(NamedTuple):
    kind: str
    """`n` for a name or number, and otherwise the symbol itself."""
    text: str
    quoted: bool = False
    after_space: bool = False

    @property
    def numeric(self) -> bool:
        return not self.quoted and read_number(self.text) is not None


class Mistake(Exception):
    def __init__(self, why: Message) -> None:
        self.why = why


def at_line(option: str, lines: Sequence[str], number: int, why: Message) -> InputError:
    where = msg("Line {line} (“{text}”): {why}", line=number, why=why)
    return InputError(option, where.using(text=excerpt(lines[number - 1].strip())))


def tokenize(line: str) -> Iterator[Token]:
    # Translating FULL_WIDTH keeps every index, so a quoted name can be cut from the original.
    for match in TOKEN.finditer(line.translate(FULL_WIDTH)):
        quoted, comment, word, symbol = match.groups()
        start, end = match.span()
        after_space = line[start - 1 : start].isspace()
        if quoted:
            name = re.sub(r'\\(["\\])', r"\1", line[start + 1 : end - 1])
            yield Token("n", name, quoted=True)
        elif word:
            yield Token("--" if word == "–" else "n", word, after_space=after_space)
        elif symbol in ('"', "“"):
            raise Mistake(msg("A quotation mark is not closed."))
        elif not comment:
            yield Token(_SYMBOLS.get(symbol, symbol), symbol, after_space=after_space)


def split_lines(text: str) -> list[str]:
    return LINE_END.split(unicodedata.normalize("NFC", text).removeprefix("\ufeff"))


def read_statement(line: str) -> tuple[list[Token], str]:
    """A line's tokens, and its shape: their kinds joined, such as `n->nn` for `S -> A 2`."""
    tokens = list(tokenize(line))
    while tokens and tokens[-1].kind == ",":
        tokens.pop()
    return tokens, "".join(token.kind for token in tokens)


def joined(tokens: list[Token]) -> str:
    return "".join(f" {t.text}" if t.after_space else t.text for t in tokens).strip()


def read_amount(tokens: list[Token]) -> Decimal:
    text = joined(tokens)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        why = msg("“{text}” could be a decimal or thousands. Write it with a point or no comma.")
        raise Mistake(why.using(text=text))
    number = read_number(text.replace(",", "."))
    if number is None:
        why = msg("“{text}” is not a number. A name with spaces goes in quotes.")
        raise Mistake(why.using(text=excerpt(text)))
    if wrong := out_of_range(number, text):
        raise Mistake(wrong)
    return abs(number)


class Reader:
    def __init__(self) -> None:
        self.nodes: dict[str, None] = {}
        self.edges: list[Edge] = []
        self.certain: set[str] = set()
        self.doubts: list[tuple[int, str, Message]] = []
        """(line, name, error) for suspect names. Each is an error unless it is used elsewhere."""

    def node(self, token: Token, line: int = 0, doubt: Message | None = None) -> str:
        name = token.text
        if not name.strip() or len(name) > MAX_NAME_LENGTH or _CONTROL.search(name):
            why = msg("A name must be 1 to {most} printable characters.", most=MAX_NAME_LENGTH)
            raise Mistake(why)
        self.nodes[name] = None
        if doubt:
            self.doubts.append((line, name, doubt))
        else:
            self.certain.add(name)
        return name

    def successors(self, head: Token, names: list[Token], line: int) -> None:
        """Read `B: A C`. Watch for the common mistakes `start: S` and `B: A 3` (a cost)."""
        doubt = None
        if names and not head.quoted and head.text.lower() in ("start", "goal", "goals"):
            doubt = msg("Write {word} = {name}. If “{word}” is a node, put it in quotes.")
            doubt = doubt.using(word=head.text.lower(), name=quote(names[0].text))
        source = self.node(head, line, doubt)
        for before, token in zip([None, *names], names, strict=False):
            doubt = None
            if before and token.numeric and not before.numeric:
                doubt = msg(
                    "A list has no costs. Write {source} -> {target} {cost}. "
                    "If {cost} is a node, put it in quotes."
                ).using(source=quote(source), target=quote(before.text), cost=token.text)
            self.edges.append(Edge(source, self.node(token, line, doubt)))

    def structure(self, tokens: list[Token], shape: str, line: int) -> bool:
        """Read a statement that makes nodes and edges, if this is one."""
        if re.fullmatch(r"n(->|<-|--)n(n|n,n)?", shape):
            first, second = self.node(tokens[0]), self.node(tokens[2])
            cost = read_amount(tokens[3:]) if tokens[3:] else Decimal(1)
            if tokens[1].kind == "<-":
                first, second = second, first
            self.edges.append(Edge(first, second, cost, tokens[1].kind == "--"))
        elif re.fullmatch(r"n:[n,]*", shape):
            self.successors(tokens[0], [token for token in tokens[2:] if token.kind == "n"], line)
        else:
            return False
        return True


def describe(graph: Graph, tokens: list[Token], shape: str) -> None:
    """Read a statement about nodes that the edges have made."""

    def known(token: Token) -> str:
        if (node := graph.find(token.text)) is None:
            raise Mistake(graph.no_such_node(token.text))
        return node

    keyword = tokens[0].text.lower()
    if keyword == "h" and re.fullmatch(r"n\(n\)=(n|n,n)", shape):
        node, h = known(tokens[2]), read_amount(tokens[5:])
        if graph.estimates.setdefault(node, h) != h:
            raise Mistake(msg("h({node}) was already given another value.", node=node))
    elif keyword == "pos" and re.fullmatch(r"n\(n\)=n,?n", shape):
        x, y = read_number(tokens[5].text), read_number(tokens[-1].text)
        if x is None or y is None or max(abs(x), abs(y)) > MAX_COST:
            raise Mistake(msg("A position is two numbers, as in pos(A) = 3 4."))
        graph.positions[known(tokens[2])] = (float(x), float(y))
    elif keyword == "start" and shape == "n=n":
        if graph.start not in (None, known(tokens[2])):
            raise Mistake(msg("There can be only one start."))
        graph.start = known(tokens[2])
    elif keyword in ("goal", "goals") and re.fullmatch(r"n=n[n,]*", shape):
        goals = [known(token) for token in tokens[2:] if token.kind == "n"]
        graph.goals = list(dict.fromkeys(graph.goals + goals))
    else:
        raise Mistake(_NOT_A_STATEMENT)


_KEYWORDS = ("h", "pos", "start", "goal", "goals")
_NOT_A_STATEMENT = msg(
    "Expected one of: S -> A 1, A -- B 2, B: A C, h(A) = 3, start = S, goal = G. "
    "A name with spaces goes in quotes."
)


def read_typed(text: str, option: str = "text") -> Graph:
    """Read a graph. A mistake is reported against `option`, with its line."""
    reader, later = Reader(), []
    lines = split_lines(text)
    number = 0
    try:
        for number, line in enumerate(lines, 1):
            tokens, shape = read_statement(line)
            if tokens and not reader.structure(tokens, shape, number):
                if "=" not in shape or tokens[0].text.lower() not in _KEYWORDS:
                    raise Mistake(_NOT_A_STATEMENT)
                later.append((number, tokens, shape))
        if not reader.nodes:
            raise InputError(option, msg("The graph is empty. Write an edge, such as S -> G 1."))
        graph = Graph(list(reader.nodes), reader.edges)
        for number, tokens, shape in later:  # noqa: B007 (the handler below reads `number`)
            describe(graph, tokens, shape)
        meant = {*reader.certain, graph.start, *graph.goals, *graph.estimates, *graph.positions}
        for number, name, why in reader.doubts:  # noqa: B007
            if name not in meant:
                raise Mistake(why)
    except Mistake as mistake:
        raise at_line(option, lines, number, mistake.why) from None
    return graph


def is_typed(text: str) -> bool:
    try:
        read_typed(text)
    except InputError:
        return False
    return True


def read_names(text: str) -> list[str]:
    """The names in a list such as `G "Old Town"`."""
    try:
        return [token.text for token in tokenize(text) if token.kind == "n"]
    except Mistake:
        return [text]


def read_estimates(text: str, graph: Graph, option: str) -> dict[str, Decimal]:
    """Values of h in a list such as `A=3; "Old Town"=0.5`."""
    estimates = {}
    try:
        for is_separator, group in groupby(tokenize(text), lambda token: token == Token(",", ";")):
            if is_separator:
                continue
            tokens = list(group)
            if len(tokens) < 3 or tokens[1].kind != "=":
                raise Mistake(msg("Write each estimate as a name and a number, as in A=3; B=0."))
            if (node := graph.find(tokens[0].text)) is None:
                raise Mistake(graph.no_such_node(tokens[0].text))
            estimates[node] = read_amount(tokens[2:])
    except Mistake as mistake:
        raise InputError(option, mistake.why) from None
    return estimates


def quote(name: str) -> str:
    if re.fullmatch(r"\w[\w.']*", name) and name == name.translate(FULL_WIDTH):
        return name
    return '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'


def write_typed(graph: Graph) -> str:
    """Text that reads back as the same graph."""
    joined = {end for edge in graph.edges for end in edge[:2]}
    lines = [
        f"{quote(source)} {'--' if two_way else '->'} {quote(target)} {spell(cost)}"
        for source, target, cost, two_way in graph.edges
    ]
    lines += [f"{quote(node)}:" for node in graph.nodes if node not in joined]
    if graph.start is not None:
        lines.append(f"start = {quote(graph.start)}")
    if graph.goals:
        lines.append("goal = " + " ".join(map(quote, graph.goals)))
    lines += [f"h({quote(node)}) = {spell(h)}" for node, h in graph.estimates.items()]
    for node, point in graph.positions.items():
        lines.append(f"pos({quote(node)}) = " + " ".join(spell(Decimal(repr(v))) for v in point))
    return "\n".join(lines) + "\n"
