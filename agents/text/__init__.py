"""Language models as agents."""

from snackzoo.agents.text.agent import Reply, TextAgent
from snackzoo.agents.text.chat import ChatModel

__all__ = ["ChatModel", "Reply", "TextAgent"]
