"""Finding the move in a chatty answer. What could mean two moves is refused, never guessed."""

import functools
import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

LONGEST_ANSWER = 20_000  # of a longer one the end is read

_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL)
_AS_A_LABEL = re.compile(r"""\\boxed|<(?:move|answer)>|["'](?:move|action|answer)["'] ?:""")
_DECORATION = re.compile(r"\\(?:text(?:tt|bf)?|mathrm)|[*`\"\\{}\u201c\u201d]")
_VERB = r"(?:play|pick|cho+se|take|select|use|go with|go for)"
_LABEL = re.compile(
    r"(?:^[#>_ -]*|[.!?] )(?:final |my |best )?(?:move|action|answer|choice)_* ?[:=]", re.MULTILINE
)
_INTENT = re.compile(
    r"(?<!if )(?<!when )"
    r"\b(?:i(?:['\u2019](?:ll|d|m)| will| would| am)?(?: going to| like to)?|let['\u2019]s) "
    rf"(?={_VERB}\b|call |copy |flip )|\b(?:my|(?<!second )best|final) (?:move|answer|choice|pick) is(?: to)?"
)
_LEAD_IN = re.compile(rf"[\W_]*(?:{_VERB} )?(?:(?:the|an?|my|another) )?[\W_]*")
_JOINED = re.compile(r",? ?(?:(?:or|and)(?: the| maybe)?|/) ?")
_REJECTED = re.compile(r"(?:not|n['\u2019]t|\bno|\bnever|\bavoid|\bover|\bthan|\binstead of)(?: \w+){0,2} $")
_WORD = re.compile(r"[^\W_]")


class UnreadableError(Exception):
    """Its message tells the model what was wrong."""


class _Mention(NamedTuple):
    action: int
    start: int
    end: int


def read_move(answer: str, names: Sequence[str], legal: Collection[int]) -> int:
    """The legal action that an answer names."""
    text = _THINKING.sub("", answer.casefold())[-LONGEST_ANSWER:]
    text = _DECORATION.sub("", _AS_A_LABEL.sub("\nmove: ", text))
    pattern, actions = _names_pattern(tuple(names))
    found = [_Mention(actions[(at.lastindex or 0) - 1], *at.span()) for at in pattern.finditer(text)]
    labels, intents = (
        [_after(at.end(), text, found) for at in cue.finditer(text)] for cue in (_LABEL, _INTENT)
    )
    meant = next(filter(None, reversed(labels)), None) or _alone(text, found).union(*intents)
    if not (meant or labels or intents):
        wanted = {each.action for each in found if not _REJECTED.search(text[: each.start][-40:])}
        meant = wanted.intersection(legal) or wanted - {len(names) - 1}  # "pass" is a common word
    if len(meant) > 1:
        raise UnreadableError(
            f"That names several moves: {', '.join(names[each] for each in sorted(meant))}."
        )
    if not meant:
        raise UnreadableError("That names no move.")
    if (action := meant.pop()) not in legal:
        raise UnreadableError(f"{names[action]} is not one of your legal moves.")
    return action


@functools.lru_cache(maxsize=16)
def _names_pattern(names: tuple[str, ...]) -> tuple[re.Pattern[str], list[int]]:
    """A group for each action, longest first. Spacing is free, except that it keeps numbers apart."""
    actions, groups = sorted(range(len(names)), key=lambda action: -len(names[action])), []
    for action in actions:
        parts = re.findall(r"\d+|[^\W\d_]+|[^\w\s]", names[action].casefold())
        pattern = re.escape(parts[0]) if parts else "(?!)"
        for before, part in pairwise(parts):
            pattern += "[ _-]+" if (before + part).isdigit() else "[ _(-]*(?:(?:the|my|a) )?"
            pattern += "(?:@|(?:on|at)(?: [a-z]+)?)" if part == "@" else re.escape(part)
        groups.append(f"({pattern})")
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(groups)})s?(?![^\W_]|_[^\W_])"), actions


def _after(cue: int, text: str, found: list[_Mention]) -> set[int]:
    """The name that follows straight on a cue, and a second that is joined to it."""
    named = [each for each in found if each.start >= cue][:2]
    if not named or not _LEAD_IN.fullmatch(text[cue : named[0].start][:100]):
        return set()
    joined = _JOINED.fullmatch(text[named[0].end : named[-1].start])
    return {each.action for each in named[: 2 if joined else 1]}


def _alone(text: str, found: list[_Mention]) -> set[int]:
    """Lines that hold a name and no other word."""
    return {
        each.action
        for each in found
        if not _WORD.search(text[: each.start].rpartition("\n")[2] + text[each.end :].partition("\n")[0])
    }
