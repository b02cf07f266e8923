from solver.text.messages import Message


class InputError(ValueError):
    """Bad input: `option` names where it is, and `message` what is wrong with it."""

    def __init__(self, option: str, message: Message) -> None:
        super().__init__(option, message)
        self.option = option
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


class Interruption(BaseException):
    """Unwinds work that will be run again. Code that catches every error must let it through."""
