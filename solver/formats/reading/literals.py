"""The data in a JSON or Python file. Python is parsed as literals, and never run."""

import ast
import json
import math
import re
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from solver.formats.reading.account import Account, Reason, fault
from solver.formats.reading.source import Source, refusing_deep_nesting
from solver.formats.typed import is_typed
from solver.text.messages import excerpt, msg

MAX_PYTHON_MEGABYTES = 2
"""Python's parser needs over a hundred times a file's size in memory."""

_OPENS_AS_DATA = re.compile(r"\s*+(\{|\[\s*+[\[{(])")
_ASSIGNS_DATA = re.compile(
    r"^[ \t]*+[\w.]++(?::[^=\n]{1,80}+)?[ \t]*+=[ \t]*+"
    r"(?:[\w.]++\(\s*+)*+(?:\{|\[\s*+[\[{(]|\w++=)",
    re.MULTILINE,
)
_CODE = Reason(msg("code, which is not run"), True)
_MUTATORS = {"update", "append", "extend", "add", "insert", "pop", "remove", "clear", "setdefault"}
_MUTATORS |= {"discard", "connect", "connect1"}
_CONTAINERS = {"dict", "OrderedDict", "set", "frozenset", "list", "tuple", "array", "Graph"}

Parts = dict[str, Any]
"""Values by variable name. A value that is not assigned to a name has the empty key."""


class TwoWay(dict[Any, Any]):
    """The argument of aima-python's `UndirectedGraph`, which lists each road once."""


class _NotLiteral(Exception):
    pass


def holds_literals(source: Source, opening: str) -> bool:
    if source.suffix in ("json", "py") or _OPENS_AS_DATA.match(opening):
        return True
    # If the first line has an arrow, an assignment is a mistake in a typed graph.
    if not _ASSIGNS_DATA.search(opening) or re.match(r".*(->|--)", opening):
        return False
    # The typed statement S: "={" looks like an annotated assignment, so the typed grammar decides.
    return not is_typed(source.text)


def _dictionary(pairs: list[tuple[Any, Any]], repeated: list[object]) -> dict[Any, Any]:
    """Build a dictionary, and add its duplicate keys to `repeated`."""
    built = dict(pairs)
    if len(built) < len(pairs):
        repeated += (key for key, n in Counter(key for key, _ in pairs).items() if n > 1)
    return built


def _value(node: ast.AST | None, repeated: list[object]) -> Any:
    """As `ast.literal_eval`, but sets keep their written order, and `dict(A=1)` is understood."""
    match node:
        case ast.Constant(value=str() | float() | None as value):
            return value
        case ast.Constant(value=int(value)) if value.bit_length() < 1000:
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float())):
            return -_value(node.operand, repeated)
        case ast.Tuple(elts=items):
            return tuple(_value(item, repeated) for item in items)
        case ast.List(elts=items) | ast.Set(elts=items):
            return [_value(item, repeated) for item in items]
        case ast.Dict(keys=keys, values=values):
            written = zip(keys, values, strict=True)
            pairs = [(_value(key, repeated), _value(value, repeated)) for key, value in written]
            return _dictionary(pairs, repeated)
        case ast.Attribute(attr="inf") | ast.Name(id="inf" | "INF"):
            return math.inf
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return _call(name, node, repeated)
    raise _NotLiteral


def _call(name: str, call: ast.Call, repeated: list[object]) -> Any:
    arguments = [_value(argument, repeated) for argument in call.args]
    keywords = [(keyword.arg, _value(keyword.value, repeated)) for keyword in call.keywords]
    match name, arguments, keywords:
        case "dict", [], _ if all(key for key, _ in keywords):
            return _dictionary(keywords, repeated)
        case "float", [str(word)], [] if word.lower() in ("inf", "infinity"):
            return math.inf
        case "UndirectedGraph", [dict(roads)], []:
            return TwoWay(roads)
        case "Graph", [dict(roads)], [("directed", False)]:
            return TwoWay(roads)
        case _, [] | [_], [] if name in _CONTAINERS:
            return arguments[0] if arguments else []
    raise _NotLiteral


def _outside_definitions(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node
            yield from _outside_definitions(ast.iter_child_nodes(node))


def _changed_name(node: ast.AST) -> str | None:
    """The variable that `graph["A"] = …` or `graph["A"].append(…)` would change."""
    match node:
        case ast.Subscript(target, ctx=ast.Store() | ast.Del()) | ast.AugAssign(target):
            pass
        case ast.Call(func=ast.Attribute(attr=method, value=target)) if method in _MUTATORS:
            pass
        case _:
            return None
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    return target.id if isinstance(target, ast.Name) else None


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        if isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test):
            yield from statement.body
        else:
            yield statement


def _assignment(statement: ast.stmt) -> tuple[str, ast.expr | None]:
    match statement:
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return ast.unparse(target).rpartition(".")[2], statement.value
        case ast.Expr(value=ast.Dict() | ast.List() as value):
            return "", value
    return "", None


def _read_python(text: str, account: Account, repeated: list[object]) -> Parts:
    # For example, invalid escapes in strings.
    with warnings.catch_warnings(action="ignore"):
        module = ast.parse(text)
    parts: Parts = {}
    assigned: Counter[str] = Counter()
    account.use_all()
    for statement in _statements(module.body):
        name, value = _assignment(statement)
        if value is not None:
            assigned[name] += 1
        try:
            parts[name] = _value(value, repeated)
        except (_NotLiteral, TypeError):  # A list cannot be a key.
            if isinstance(value, ast.Dict) and value.keys:
                why = msg("This dictionary holds code, which is not run. Write out its values.")
                raise fault(why, statement.lineno) from None
            account.leave_out(range(statement.lineno, (statement.end_lineno or 0) + 1), _CODE)
    data = {name for name, value in parts.items() if isinstance(value, dict | list) and value}
    for node in _outside_definitions(module.body):
        if (changed := _changed_name(node)) in data:
            why = msg(
                "This changes “{name}”, but code is not run. Write the change into its value."
            )
            raise fault(why.using(name=excerpt(changed)), getattr(node, "lineno", None))
    if reassigned := [name for name in data if assigned[name] > 1]:
        why = msg("“{name}” is given more than once. Keep one.")
        raise fault(why.using(name=excerpt(min(reassigned) or "{…}")))
    return parts


@refusing_deep_nesting()
def read_literals(source: Source) -> Parts:
    text, repeated = source.text, list[object]()
    try:
        hook = partial(_dictionary, repeated=repeated)
        parts = {"": json.loads(text, object_pairs_hook=hook, parse_int=lambda n: int(n[:400]))}
        source.account.use_all()
    except json.JSONDecodeError as error:
        not_json = fault(msg("This is not valid JSON: {cause}.", cause=error.msg), error.lineno)
        is_json = source.suffix == "json" or bool(re.match(r'\s*+[\[{]\s*+["{]', text))
        if len(text) > MAX_PYTHON_MEGABYTES * 10**6:
            why = msg("A Python file may have up to {megabytes} MB. Save the data as JSON.")
            too_large = fault(why.using(megabytes=MAX_PYTHON_MEGABYTES))
            raise not_json if is_json else too_large from None
        repeated.clear()
        try:
            parts = _read_python(textwrap.dedent(text), source.account, repeated)
        except (SyntaxError, MemoryError, UnicodeError) as mistake:
            why = msg("This is not valid Python: {cause}.")
            cause = excerpt(getattr(mistake, "msg", "") or type(mistake).__name__, 100)
            line = getattr(mistake, "lineno", None)
            raise not_json if is_json else fault(why.using(cause=cause), line) from None
    note = msg("These keys are given twice, and only the last counts: {names}.")
    source.account.note_unused(note, repeated)
    return parts
