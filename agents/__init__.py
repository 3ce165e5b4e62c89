"""Agents and the arena. `snackzoo.make_agent` makes any agent from its name."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from snackzoo.agents.text import ChatModel, Reply, TextAgent

__all__ = ["ChatModel", "Reply", "TextAgent"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Loaded on first use, since every module of agents comes through here."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.text"), name)
