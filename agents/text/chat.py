"""A model behind any server that speaks OpenAI's chat API."""

import os
import re
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from snackzoo.agents.text.agent import Reply
from snackzoo.support.checks import shown, whole_number
from snackzoo.support.errors import InputError, require_extra

ADDRESS_VARIABLE, KEY_VARIABLE = "OPENAI_BASE_URL", "OPENAI_API_KEY"
_ADDRESS = re.compile(r"https?://([^/@\s]+@)?([\w.-]+|\[[0-9a-f:]+\])(:\d+)?(/\S*)?", re.IGNORECASE)
_NO_KEY = "no-key"  # the library wants one, and local servers do not


class ChatModel:
    """An `ask` for `TextAgent`. Further keywords, such as `temperature`, go into each request.

    The address and the key come from the arguments, or both from the environment: a key that is meant for
    one server never goes to another.
    """

    def __init__(
        self,
        model: str,
        base_url: str | None = None,
        api_key: str | None = None,
        *,
        concurrency: int = 16,
        timeout: float = 300,
        retries: int = 8,
        **request: Any,
    ) -> None:
        require_extra("llm", "a chat model", "openai")
        if not isinstance(model, str) or not model.strip():
            raise InputError(f"expected a model's name, as in llm:MODEL, not {shown(model)}")
        if base_url is None:
            base_url, api_key = os.environ.get(ADDRESS_VARIABLE), api_key or os.environ.get(KEY_VARIABLE)
        self.name, self.concurrency = f"llm:{model}", concurrency
        self._address, self._key = (base_url or "").strip(), (api_key or "").strip() or _NO_KEY
        if not _ADDRESS.fullmatch(self._address):
            raise InputError(
                f"{self.name} needs its server's address, starting with http:// or https://. "
                f"Set {ADDRESS_VARIABLE}, for example to http://127.0.0.1:8080/v1, or give base_url"
            )
        self._patience = {"timeout": timeout, "max_retries": whole_number(retries, "retries", 0, 100)}
        self.identity: dict[str, Any] = {"model": model, **request}
        """What decides its answers. A job may be resumed at another address, or with another key."""

    @cached_property
    def _client(self) -> Any:
        import openai

        connection = openai.DefaultHttpxClient(follow_redirects=False)
        patience: dict[str, Any] = self._patience
        return openai.OpenAI(base_url=self._address, api_key=self._key, http_client=connection, **patience)

    def __call__(self, prompt: str) -> Reply:
        import openai

        try:
            messages = [{"role": "user", "content": prompt}]
            response = self._client.chat.completions.create(
                model=self.identity["model"], messages=messages, extra_body=self.identity
            )
        except openai.OpenAIError as error:  # A server may quote the key that it refuses.
            cause = str(error)[:1000].replace(self._key, "(the key)")
            raise InputError(f"the server at {urlsplit(self._address).hostname} failed: {cause}") from None
        if not getattr(response, "choices", None):
            raise InputError("the server sent no chat completion. Should its address end in /v1?")
        tokens = (getattr(response.usage, count, None) or 0 for count in Reply._fields[1:])
        return Reply(response.choices[0].message.content or "", *tokens)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_client"}
