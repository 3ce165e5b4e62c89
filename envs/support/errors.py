"""The errors that a user's mistake raises."""


class InputError(ValueError):
    """Something that the caller gave cannot be used. The message says what is allowed."""


class IllegalActionError(InputError):
    """An action that the seat may not take now. The table is unchanged."""


class MissingExtraError(InputError, ImportError):
    """A feature needs packages that are not installed. The message says how to get them."""
