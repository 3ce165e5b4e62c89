"""An agent that is asked in words."""

import threading
from collections import Counter
from collections.abc import Callable
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple

import numpy as np

from snackzoo.agents.base import Actions, Agent, AgentError, Decisions
from snackzoo.agents.text.prompt import asked_again, prompt_for
from snackzoo.agents.text.reading import UnreadableError, read_move
from snackzoo.envs.engine.decisions import check_playable
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import shown, whole_number
from snackzoo.support.errors import InputError

USAGE = ("moves", "answers", "fallbacks", "prompt_tokens", "completion_tokens")


class Reply(NamedTuple):
    """What `ask` may return in place of bare text."""

    answer: str
    prompt_tokens: int = 0
    completion_tokens: int = 0


class TextAgent(Agent):
    """Plays the move that `ask(prompt)` names, or after `tries` bad answers a random legal one.

    `ask` is called from `concurrency` threads: by default from one, or as many as `ask.concurrency` says.
    """

    def __init__(
        self,
        ask: Callable[[str], str | Reply],
        name: str | None = None,
        seed: int | None = None,
        *,
        tries: int = 3,
        concurrency: int | None = None,
    ) -> None:
        if not callable(ask):
            raise InputError(f"a text agent needs a function from a prompt to an answer, not {shown(ask)}")
        super().__init__(str(name or getattr(ask, "name", getattr(ask, "__name__", "text"))), seed)
        self.player, self.tries = ask, whole_number(tries, "tries", 1, 100)
        threads = getattr(ask, "concurrency", 1) if concurrency is None else concurrency
        self.concurrency = whole_number(threads, "concurrency", 1, 1024)
        self.usage = Counter[str]()
        """Its moves, answers, fallbacks and tokens in this process."""

    def prompt(self, table: Table) -> str:
        """What `ask` would be given at this table."""
        return prompt_for(check_playable(table).resample(table.seat, 0))

    def reply(self, prompt: str) -> Reply:
        answer = self.player(prompt)
        text, prompt_tokens, completion_tokens = answer if isinstance(answer, Reply) else Reply(answer)
        if not isinstance(text, str):
            raise TypeError(f"the answer must be text, not {shown(text)}")
        # A reply that was cut short may end in half a character.
        return Reply(text.encode(errors="replace").decode(), int(prompt_tokens), int(completion_tokens))

    def act_batch(self, decisions: Decisions) -> Actions:
        return self.converse(decisions, lambda index, prompt: self.reply(prompt))[0]

    def converse(self, decisions: Decisions, consult: Callable[[int, str], Reply]) -> tuple[Actions, Actions]:
        """The actions, and a row of USAGE for each. `consult(index, prompt)` fetches the replies."""
        own, names = decisions.handed_over(self.oracle), decisions.setup.game.actions
        prompts, masks = [prompt_for(own.table(index)) for index in range(len(own))], decisions.action_mask
        actions, usage = np.zeros(len(own), np.int64), np.zeros((len(own), len(USAGE)), np.int64)
        stopped = threading.Event()

        def settle(index: int) -> None:
            prompt, legal = prompts[index], masks[index].nonzero()[0].tolist()
            if len(legal) == 1:  # not worth paying for
                actions[index] = legal[0]
                return
            for _ in range(self.tries):
                if stopped.is_set():
                    return
                try:
                    reply = consult(index, prompt)
                except Exception as error:
                    stopped.set()
                    raise AgentError(self.name, index, f"raised {type(error).__name__}: {error}") from error
                usage[index] += 0, 1, 0, reply.prompt_tokens, reply.completion_tokens
                try:
                    actions[index] = read_move(reply.answer, names, legal)
                    break
                except UnreadableError as reason:
                    prompt = asked_again(prompt, reply.answer, str(reason))
            else:
                actions[index] = np.random.default_rng(own.seeds[index]).choice(legal)
                usage[index, USAGE.index("fallbacks")] = 1
            usage[index, USAGE.index("moves")] = 1

        try:
            if (threads := min(self.concurrency, len(own))) > 1:
                with ThreadPool(threads) as pool:  # Unlike an executor's, its threads do not hold up Ctrl-C.
                    pool.map(settle, range(len(own)), chunksize=1)
            else:
                list(map(settle, range(len(own))))
        finally:
            stopped.set()
        self.usage.update(dict(zip(USAGE, usage.sum(axis=0).tolist(), strict=True)))
        return actions, usage

    def identity(self) -> Any:
        return getattr(self.player, "identity", self.player), self.tries
