"""What went wrong in a student's code, as a plain sentence with their line."""

import re
import traceback
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from solver.errors import InputError, Interruption
from solver.own_search.guard import MAX_PRINTED, Guard, Limit, Place
from solver.text.messages import Message, excerpt, msg, sentences
from solver.user_code.faults import text_of


class Kind(StrEnum):
    NOT_CHEAPEST = "not-cheapest"
    NOT_SHORTEST = "not-shortest"
    MISSED = "missed"
    BAD_PATH = "bad-path"
    ORDER = "order"
    ENDLESS = "endless"
    ERROR = "error"


class Fault(NamedTuple):
    kind: Kind
    why: Message
    place: Place | None = None
    limit: Limit | None = None


class Misuse(TypeError):
    """The student's code gave the problem something that it cannot use."""

    def __init__(self, why: Message) -> None:
        super().__init__(why)
        self.why = why


class NotLoaded(InputError):
    """A fault in a student's file, before its function could be called."""

    def __init__(self, fault: Fault, output: str = "") -> None:
        super().__init__("code", fault.why)
        self.args = fault, output
        self.place, self.output = fault.place, output


def where(place: Place | None) -> Message:
    if place is None:
        return msg("an unknown line")
    return msg("line {line} of {file}", line=place.line, file=Path(place.file).name)


def stuck(place: Place | None) -> Fault:
    why = msg("Your code stopped answering, so it was ended. It was last seen at {where}.")
    return Fault(Kind.ENDLESS, why.using(where=where(place)), place, Limit.SECONDS)


def crashed(place: Place | None) -> Fault:
    why = msg("Your code ended Python itself. It was last seen at {where}.", where=where(place))
    return Fault(Kind.ERROR, why, place)


def out_of_memory(place: Place | None) -> Fault:
    why = msg("Your code used too much memory, and was stopped at {where}.", where=where(place))
    return Fault(Kind.ERROR, why, place, Limit.MEMORY)


def _over_limit(limit: Limit, guard: Guard, place: Place | None) -> Fault:
    allowance = guard.allowance
    if limit == Limit.MEMORY:
        return out_of_memory(place)
    why = {
        Limit.REQUESTS: msg(
            "Your code asked for successors {n:,} times without finishing.", n=allowance.requests
        ),
        Limit.LINES: msg(
            "Your code ran {n:,} lines without finishing or asking for successors.",
            n=allowance.lines,
        ),
        Limit.SECONDS: msg("Your code took too long."),
        Limit.OUTPUT: msg("Your code printed over {n:,} characters.", n=MAX_PRINTED),
    }[limit]
    stopped = msg("It was stopped at {where}.", where=where(place))
    return Fault(Kind.ENDLESS, sentences(why, stopped), place, limit)


def _advice(error: BaseException) -> Message | None:
    if isinstance(error, ModuleNotFoundError):
        advice = msg("If {name}.py is a file of yours, it must be beside this one.")
        return advice.using(name=excerpt(str(error.name)))
    if isinstance(error, SyntaxError) and re.search("null bytes|codec", str(error.msg)):
        return msg("Save the file as UTF-8.")
    if isinstance(error, EOFError):
        return msg("There is no keyboard for input() to read.")
    if isinstance(error, TypeError) and "not supported between instances" in text_of(error):
        return msg("If two entries of a heap tied, put a counter after the priority in each.")
    if isinstance(error, RecursionError):
        return msg(
            "Either the recursion never ends, or the path is deeper than Python allows, which is "
            "about 1,000 calls. A loop with a stack has no such limit."
        )
    return None


def fault_of(error: BaseException, guard: Guard) -> Fault:
    """Raises the error again if it is not the student's: Ctrl-C, or a fault in the problem."""
    if isinstance(error, KeyboardInterrupt | Interruption | InputError):
        raise error
    frames = traceback.walk_tb(error.__traceback__)
    places = [Place(frame.f_code.co_filename, line) for frame, line in frames]
    places = [place for place in places if guard.owns(place.file)]
    if isinstance(error, SyntaxError) and error.filename and guard.owns(error.filename):
        places.append(Place(error.filename, error.lineno or 1))
    if isinstance(error, RecursionError):
        # The deepest call is only where the room ran out.
        places = [place for place, _ in Counter(places).most_common(1)]
    place = places[-1] if places else None
    if guard.reached or isinstance(error, MemoryError):
        return _over_limit(guard.reached or Limit.MEMORY, guard, place)
    if isinstance(error, Misuse):
        why = msg("At {where}: {why}", why=error.why)
    elif isinstance(error, SystemExit):
        why = msg("Your code called exit at {where}. It should return its answer instead.")
    else:
        text = error.msg if isinstance(error, SyntaxError) else text_of(error)
        raised = f"{type(error).__name__}: {excerpt(str(text), 300)}".removesuffix(": ")
        why = msg("Your code raised “{error}” at {where}.", error=raised)
    in_main = next((each for each in reversed(places) if each.file == guard.file), place)
    caller = msg("That was called from {where}.", where=where(in_main))
    why = sentences(
        why.using(where=where(place)), caller if in_main != place else None, _advice(error)
    )
    return Fault(Kind.ENDLESS if isinstance(error, RecursionError) else Kind.ERROR, why, place)
