"""A game tree as one statement a line.

>>> read_statements("A: B C\\nvalue(B) = 3\\nvalue(C) = 1/2").values
{'B': 3, 'C': Fraction(1, 2)}
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from solver.formats.graph import MAX_NAME_LENGTH
from solver.formats.typed import FULL_WIDTH, TOKEN, Mistake, Token, joined, quote, read_statement
from solver.games.game import Player
from solver.games.trees.mistakes import TOO_MANY_NODES, LineMistake, read_leaf_value
from solver.games.trees.tree import MAX_NODES, Tree
from solver.games.values import Value, exact, read_value, show
from solver.options import nearest, suggesting
from solver.text.messages import Message, excerpt, msg, sentences

_NOT_A_STATEMENT = msg(
    "This is not a statement. Write children as {children}, or one of {others}.",
    children="A: B C",
    others="value(B) = 3, player(C) = chance, p(D) = 1/4",
)


def _number(text: str) -> Value:
    if re.fullmatch(r"[-+−]?[1-9]\d{0,2},\d{3}", text):
        why = msg("“{text}” could be a decimal or thousands. Write it with a point or no comma.")
        raise Mistake(why.using(text=text))
    return read_leaf_value(text if "." in text else text.replace(",", "."))


def _player(text: str) -> Player:
    if text.lower() not in set(Player):
        raise Mistake(msg("A player is max, min or chance, not “{text}”.", text=excerpt(text)))
    return Player(text.lower())


def _chance(text: str) -> Value:
    chance = exact(Fraction(_number(text[:-1])) / 100) if text.endswith("%") else _number(text)
    if not 0 <= chance <= 1:
        raise Mistake(msg("A chance is from 0 to 1, not {chance}.", chance=show(chance)))
    return chance


_READERS = {"value": _number, "player": _player, "p": _chance}


def _not_a_value(name: str) -> Message | None:
    hint = msg("A number after a colon is a node's name, not its value.")
    return None if read_value(name) is None else hint


class _Reader:
    def __init__(self, text: str) -> None:
        self.children: dict[str, list[str]] = {}
        self.parents: dict[str, str] = {}
        self.named_at: dict[str, int] = {}
        """The line that makes each node a child, or else that gives its children."""
        self.facts: dict[str, dict[str, Any]] = {keyword: {} for keyword in _READERS}
        self.stated_at: dict[tuple[str, str], int] = {}
        for number, line in enumerate(text.split("\n"), 1):
            try:
                self._read(*read_statement(line), number)
            except Mistake as mistake:
                raise LineMistake(number, mistake.why) from None

    def _read(self, tokens: list[Token], shape: str, line: int) -> None:
        if re.fullmatch(r"n(:|->)[n,]*", shape):
            self._add_children(_name(tokens[0]), list(map(_name, _listed(tokens[2:]))), line)
        elif shape.startswith("n(n)=") and (keyword := tokens[0].text.lower()) in _READERS:
            text = joined(tokens[5:])
            node, fact = _name(tokens[2]), _READERS[keyword](text)
            if self.facts[keyword].setdefault(node, fact) != fact:
                line, what = self.stated_at[keyword, node], f"{keyword}({excerpt(node)})"
                raise Mistake(msg("Line {line} has already given {what}.", line=line, what=what))
            self.stated_at.setdefault((keyword, node), line)
        elif tokens:
            raise Mistake(_NOT_A_STATEMENT)

    def _add_children(self, parent: str, children: list[str], line: int) -> None:
        self.named_at.setdefault(parent, line)
        self.children.setdefault(parent, []).extend(children)
        for child in children:
            if child in self.parents or child == next(iter(self.children)):
                self._refuse_a_cycle(parent, child)
            if child in self.parents:
                why = msg("{child} is already a child of {parent}. A node has only one parent.")
                why = why.using(child=excerpt(child), parent=excerpt(self.parents[child]))
                raise Mistake(sentences(why, _not_a_value(child)))
            self.parents[child], self.named_at[child] = parent, line
        if len(self.named_at) > MAX_NODES:
            raise Mistake(TOO_MANY_NODES)

    def _ancestors(self, node: str) -> list[str]:
        """The node and those above it. A cycle is followed once."""
        above = {node: None}
        while (node := self.parents.get(node, node)) not in above:
            above[node] = None
        return list(above)

    def _refuse_a_cycle(self, parent: str, child: str) -> None:
        if child in (above := self._ancestors(parent)):
            cycle = " → ".join([*above[above.index(child) :: -1], child])
            raise Mistake(msg("This makes a cycle: {cycle}.", cycle=excerpt(cycle, 60)))

    def tree(self) -> Tree:
        nodes = [*self.children, *(node for _, node in self.stated_at)][:1]
        if not nodes:
            raise LineMistake(1, msg("The tree is empty. Write one, such as [[3, 12], [2, 4]]."))
        root = nodes[0]
        if root in self.parents:
            why = msg("{root} is the root, since it comes first, so it cannot be a child.")
            raise LineMistake(self.named_at[root], why.using(root=excerpt(root)))
        for node in nodes:
            nodes += self.children.get(node, ())
        children = {node: self.children.get(node, []) for node in nodes}
        tree = Tree(children, self.facts["value"], self.facts["player"], self.facts["p"])
        self._check_all_are_in(tree)
        self._check_leaves(tree)
        self._check_chances(tree)
        return tree

    def _check_all_are_in(self, tree: Tree) -> None:
        stated = ((node, line) for (_, node), line in self.stated_at.items())
        for node, line in (*self.named_at.items(), *stated):
            if node in tree.children:
                continue
            top = self._ancestors(node)[-1]
            if top in self.parents:
                try:
                    self._refuse_a_cycle(self.parents[top], top)
                except Mistake as mistake:
                    raise LineMistake(self.named_at[top], mistake.why) from None
            why = msg("{node} is not in the tree: no line makes it a child.", node=excerpt(top))
            line = self.named_at.get(top, line)
            raise LineMistake(line, suggesting(why, nearest(top, tree.children)))

    def _check_leaves(self, tree: Tree) -> None:
        for leaf in tree.leaves:
            if leaf not in tree.values:
                why = msg("The leaf {leaf} has no value. Add a line such as {line}.")
                why = why.using(leaf=excerpt(leaf), line=f"value({excerpt(quote(leaf))}) = 3")
                raise LineMistake(self.named_at.get(leaf, 1), sentences(why, _not_a_value(leaf)))

    def _check_chances(self, tree: Tree) -> None:
        for node in tree.chances:
            if tree.players.get(self.parents.get(node, "")) is not Player.CHANCE:
                why = msg("Only a child of a chance node has a chance. Add a line such as {line}.")
                line = f"player({excerpt(quote(self.parents.get(node, node)))}) = chance"
                raise LineMistake(self.stated_at["p", node], why.using(line=line))
        for node in dict.fromkeys(self.parents[child] for child in tree.chances):
            children = tree.children[node]
            chances = tree.chances_under(node).values()
            if sum(chances) != 1:
                why = msg(
                    "The chances under {node} add up to {total}, not 1: {terms}. "
                    "Give each child's, and write a third as 1/3."
                )
                terms = excerpt(" + ".join(map(show, chances)), 60)
                last = max(self.stated_at.get(("p", child), 0) for child in children)
                total = show(sum(chances))
                raise LineMistake(last, why.using(node=excerpt(node), total=total, terms=terms))


def _listed(tokens: list[Token]) -> Iterator[Token]:
    """The names. The tokenizer takes a Japanese comma for a letter."""
    for token in tokens:
        if token.quoted:
            yield token
        elif token.kind == "n":
            yield from (Token("n", name) for name in token.text.split("、") if name)


def _name(token: Token) -> str:
    name = token.text
    if not (
        0 < len(name) <= MAX_NAME_LENGTH and name.strip() and name.replace("　", "").isprintable()
    ):
        why = msg("A name has 1 to {most} characters, all of which can be printed.")
        raise Mistake(why.using(most=MAX_NAME_LENGTH))
    return name


def read_statements(text: str) -> Tree:
    return _Reader(text).tree()


def with_leaf_value(text: str, leaf: str, value: str) -> str:
    """Rewrites the lines that give the leaf's value, and keeps their comments."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        tokens, shape = read_statement(line)
        if shape.startswith("n(n)=") and (tokens[0].text.lower(), tokens[2].text) == (
            "value",
            leaf,
        ):
            comments = [each for each in TOKEN.finditer(line.translate(FULL_WIDTH)) if each[2]]
            comment = "  " + line[comments[0].start() :] if comments else ""
            lines[number] = f"value({quote(leaf)}) = {value}{comment}"
    return "\n".join(lines)
