"""Errors in users' code, with the state and the line at which they arose."""

import math
import reprlib
import traceback
from collections.abc import Callable
from pathlib import Path

from solver.errors import InputError
from solver.text.messages import Message, excerpt, msg

_NOT_THE_USERS = Path(__file__).parents[1], Path(traceback.extract_tb.__code__.co_filename).parent
"""The folders of the solver and of Python's standard library, as a traceback names them."""


class _Abridged(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        if abs(x) < 10**self.maxlong:
            return str(x)
        power = math.log10(abs(x))
        sign = "-" if x < 0 else ""
        return f"{sign}{10 ** (power % 1):.6f}e{int(power)} (…{abs(x) % 10**12:012})"


def text_of(value: object, write: Callable[[object], str] = str) -> str:
    """A value as text, abridged if it holds an integer that Python refuses to write out.

    >>> text_of((1, 2**20000))
    '(1, 3.980277e6020 (…663406309376))'
    """
    try:
        return write(value)
    except ValueError:
        return _Abridged().repr(value)


def quoted(value: object, length: int = 40) -> str:
    return excerpt(text_of(value, repr), length)


def fault(state: object, why: Message) -> InputError:
    message = msg("At the state {state}: {why}", state=quoted(state, 120), why=why)
    return InputError("problem", message)


def name_clash(name: str) -> InputError:
    why = msg("Searchscope uses the name “{name}” for something else. Rename that member.")
    return InputError("problem", why.using(name=name))


def describe(error: BaseException) -> Message:
    """An exception, with the last line of the user's code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    user_frames = [
        (frame.filename, frame.lineno)
        for frame in frames
        if not any(map(Path(frame.filename).is_relative_to, _NOT_THE_USERS))
        and frame.filename[0] != "<"
    ]
    if isinstance(error, SyntaxError):
        user_frames.append((error.filename or "", error.lineno))
    file, line = user_frames[-1] if user_frames else (frames[-1].filename, frames[-1].lineno)
    message = msg("{file}, line {line}, raised {kind}: {text}", file=Path(file).name, line=line)
    return message.using(kind=type(error).__name__, text=excerpt(text_of(error), 300))
