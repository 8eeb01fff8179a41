"""Refusals: a stable code for programs and a sentence for the player."""


class FivediceError(Exception):
    """Anything fivedice refuses to do."""

    code: str
    message: str

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __reduce__(self) -> tuple[object, ...]:
        """Not through the constructor, whose arguments differ from one kind to the next."""
        return Exception.__new__, (type(self), *self.args), vars(self)

    def __str__(self) -> str:
        return self.message


class NotationError(FivediceError, ValueError):
    """The input cannot be read."""


class RuleError(FivediceError, ValueError):
    """The input was understood, and the rules do not allow it."""
