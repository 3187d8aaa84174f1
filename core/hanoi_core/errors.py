"""The ways in which a question can be refused."""


class HanoiError(ValueError):
    """The base of every refusal. The message says what to change."""


class InvalidField(HanoiError):
    """One named field is wrong."""

    def __init__(self, field: str, detail: str) -> None:
        super().__init__(f"{field}: {detail}")
        self.field = field
        self.detail = detail

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.field, self.detail), vars(self)


class AmbiguousAnswer(InvalidField):
    """An answer can be read in more than one way."""


class NeedsSearch(HanoiError):
    """The answer needs more work than the caller's `Effort` allows, though it can be done."""


class TooLarge(HanoiError):
    """The answer is beyond any search or limit here."""


class TooMuchSlack(TooLarge):
    """So many lengths are too much work to count. `slack` is the most that is not."""

    def __init__(self, slack: int) -> None:
        super().__init__(
            f"so many lengths are too much to count for this puzzle; slack={slack} fits"
        )
        self.slack = slack

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.slack,)


class NoSuchPuzzle(HanoiError):
    """No position at the asked distance exists, or none was found."""


def quoted(text: object, most: int = 60) -> str:
    """Return a user's text for a message: quoted, printable and cut to `most` characters."""
    whole = str(text)
    shown = "".join(char if char.isprintable() else " " for char in whole[:most])
    return f"'{shown}...'" if len(whole) > most else f"'{shown}'"
