"""The errors that a user's mistake raises."""

from importlib.util import find_spec


class InputError(ValueError):
    """Something that the caller gave cannot be used. The message says what is allowed."""


class IllegalActionError(InputError):
    """An action that the seat may not take now. The table is unchanged."""


class MissingExtraError(InputError, ImportError):
    """A feature needs packages that are not installed. The message says how to get them."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtraError(
                f"{purpose} needs {module}, which comes with the `{extra}` extra. "
                f'In a clone of snackzoo, run: pip install ".[{extra}]"'
            )
