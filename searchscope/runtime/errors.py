"""Why a valid request may not be answered."""

from solver.text.messages import Message, msg

ENDED_EARLY = msg("The process doing this work ended early. Try again.")
TIMED_OUT = msg("This took too long, and was stopped.")


class Unavailable(Exception):
    """The request is valid, but the server cannot handle it just now."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Busy(Unavailable):
    """The request is refused at once, because a limit on concurrent work has been reached."""

    def __init__(self) -> None:
        super().__init__(msg("The server is busy. Try again in a moment."))
