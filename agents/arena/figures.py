"""The games of a run, and the figures that follow from them."""

import copy
import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.arena.cycles import maximal_lottery, shortest_cycles
from snackzoo.agents.arena.intervals import Interval, Values, mean, mean_interval, rate_interval
from snackzoo.agents.arena.ratings import rate
from snackzoo.agents.arena.schedule import Played, Schedule
from snackzoo.agents.text.agent import USAGE

FORMAT_VERSION = 2
RATING_GROUPS = 500  # deals are resampled in at most this many groups, which bounds time and memory
_WHOLE_WIN = 840  # divides by any number of winners, so that shares add up exactly in any order


Value = TypeVar("Value")


class _Figure(cached_property[Value]):
    """Worked out once, and copied for each caller, who may sort or change it."""

    def __get__(self, result: Any, owner: Any = None) -> Value:  # type: ignore[override]
        return cast(Value, self if result is None else copy.deepcopy(super().__get__(result, owner)))

    def __set__(self, result: Any, value: Value) -> None:  # Without it, Python would pass `__get__` by.
        vars(result)[self.attrname] = value


class BySeat(NamedTuple):
    """Each figure is a list with one value for each seat, whoever sat there."""

    win_rate: list[float]
    win_interval: list[Interval]
    mean_score: list[float]
    score_interval: list[Interval]


class Figures:
    """Each figure is a list with one value for each of `names`. Intervals are 95%, as (low, high).

    `seating`, `scores`, `places` and `shares` have a row for each game and a column for each seat;
    `seating` holds indices into `names`. `seeds` and `game_numbers` have one value for each game.
    """

    names = _Figure[list[str]](lambda self: list(self._schedule.names))
    game_numbers = _Figure[Values](lambda self: self._schedule.game_numbers(self._deals))
    seeds = _Figure[Values](lambda self: self._schedule.seeds(self._deals))
    seating = _Figure[Values](lambda self: self._schedule.seating(self._deals))
    scores = _Figure[Values](lambda self: np.concatenate([chunk.scores for chunk in self._played]))
    places = _Figure[Values](lambda self: np.concatenate([chunk.places for chunk in self._played]))

    def __init__(self, schedule: Schedule, played: Mapping[int, Played]) -> None:
        self._schedule, self._played = schedule, [played[chunk] for chunk in sorted(played)]
        self._deals = np.concatenate([schedule.deals_in(chunk) for chunk in sorted(played)])
        self.game, self.options = schedule.setup.game.name, schedule.setup.options
        self.num_players, self.seed = schedule.setup.num_players, schedule.seed
        self.deals, self.games = len(self._deals), len(self._deals) * self.num_players
        self.is_tournament = schedule.mixed
        self.complete = self.games == schedule.games
        self.even_share = 1 / min(len(schedule.names), self.num_players)

    @property
    def shares(self) -> NDArray[np.float64]:
        """Each seat's share of the win."""
        return self._win_parts() / _WHOLE_WIN

    @_Figure
    def seats_played(self) -> list[int]:
        """An agent's games, counted once for each seat that it filled."""
        return [int(seats.sum()) for _, seats in self._by_deal(self.places)]

    @_Figure
    def deals_played(self) -> list[int]:
        return [len(seats) for _, seats in self._by_deal(self.places)]

    @_Figure
    def win_rate(self) -> list[float]:
        return [mean(*sample) for sample in self._wins()]

    @_Figure
    def win_interval(self) -> list[Interval]:
        return [rate_interval(*sample) for sample in self._wins()]

    @_Figure
    def mean_score(self) -> list[float]:
        return [mean(*sample) for sample in self._by_deal(self.scores)]

    @_Figure
    def score_interval(self) -> list[Interval]:
        return [mean_interval(*sample) for sample in self._by_deal(self.scores)]

    @_Figure
    def mean_place(self) -> list[float]:
        return [mean(*sample) for sample in self._by_deal(self.places)]

    @_Figure
    def place_interval(self) -> list[Interval]:
        intervals = [mean_interval(*sample) for sample in self._by_deal(self.places)]
        return [(max(low, 1.0), min(high, float(self.num_players))) for low, high in intervals]

    @_Figure
    def head_to_head(self) -> list[list[float]]:
        """`[a][b]`: how often a finished ahead of b, a tie counting half. NaN if they never met."""
        return self._meetings[0]

    @_Figure
    def head_to_head_interval(self) -> list[list[Interval]]:
        return self._meetings[1]

    @_Figure
    def rating(self) -> list[float]:
        return self._ratings[0]

    @_Figure
    def rating_interval(self) -> list[Interval]:
        return self._ratings[1]

    @_Figure
    def lottery(self) -> list[float]:
        """The mix of agents that none finishes ahead of more often than not. NaN until all have met."""
        return list(self._lottery.round(6).tolist())

    @_Figure
    def nash_average(self) -> list[float]:
        """How often an agent finishes ahead of one that is drawn by `lottery`: at most a half."""
        return list((0.5 + self._margins @ self._lottery).round(6).tolist())

    @_Figure
    def cycles(self) -> list[list[int]]:
        """Rings of indices into `names`, in which each beats the next by a whole interval."""
        return shortest_cycles(np.array(self.head_to_head_interval)[:, :, 0] > 0.5)

    @_Figure
    def usage(self) -> list[dict[str, int]]:
        """A text agent's moves, answers, fallbacks and tokens. Another agent's are 0."""
        totals = np.zeros((len(self.names), len(USAGE)), np.int64)
        if counted := [chunk.usage for chunk in self._played if chunk.usage is not None]:
            np.add.at(totals, self.seating, np.concatenate(counted))
        return [dict(zip(USAGE, own, strict=True)) for own in totals.tolist()]

    @_Figure
    def fallback_rate(self) -> list[float]:
        """The share of a text agent's moves that were random, for want of a usable answer."""
        return [own["fallbacks"] / own["moves"] if own["moves"] else math.nan for own in self.usage]

    @_Figure
    def by_seat(self) -> BySeat:
        players = self.num_players
        wins, scores = (
            values.reshape(self.deals, players, players).sum(axis=1, dtype=np.float64).T
            for values in (self._win_parts(), self.scores)
        )
        games = np.full(self.deals, players)
        return BySeat(
            [mean(won, games * _WHOLE_WIN) for won in wins],
            [rate_interval(won, games * _WHOLE_WIN) for won in wins],
            [mean(points, games) for points in scores],
            [mean_interval(points, games) for points in scores],
        )

    def to_dict(self, per_game: bool = False) -> dict[str, Any]:
        """Plain JSON values. A figure that the games do not settle is None."""
        figures = (
            *("win_rate", "win_interval", "mean_score", "score_interval", "mean_place", "place_interval"),
            *("rating", "rating_interval", "head_to_head", "head_to_head_interval"),
            *("seats_played", "deals_played", "even_share"),
            *("lottery", "nash_average", "cycles", "fallback_rate"),
        )
        data = {
            "format_version": FORMAT_VERSION,
            **self._schedule.setup.describe(),
            "seed": self.seed,
            "games": self.games,
            "deals": self.deals,
            "complete": self.complete,
            "names": self.names,
            **{figure: _plain(getattr(self, figure)) for figure in figures},
            "usage": self.usage,
            "by_seat": dict(zip(BySeat._fields, _plain(self.by_seat), strict=True)),
        }
        if per_game:
            columns = ("game_numbers", "seeds", "seating", "scores", "places", "shares")
            data["per_game"] = {column: getattr(self, column).tolist() for column in columns}
        return data

    def ranking(self) -> list[int]:
        """Indices into `names`, best rating first."""
        return sorted(range(len(self.names)), key=lambda agent: -self.rating[agent])

    def describe(self) -> str:
        games = f"{self.games:,}" if self.complete else f"{self.games:,} of {self._schedule.games:,}"
        return (
            f"{self._schedule.setup.game.title}, {self.num_players} players: "
            f"{games} games on {self.deals:,} deal{'s' * (self.deals != 1)}, seed {self.seed}"
        )

    def __repr__(self) -> str:
        rates = ", ".join(f"{name} {rate:.1%}" for name, rate in zip(self.names, self.win_rate, strict=True))
        return f"<Result of {self.describe()}; wins: {rates}>"

    def _win_parts(self) -> NDArray[np.int16]:
        places = self.places
        winners = places == places.min(axis=1, keepdims=True)
        parts: NDArray[np.int16] = winners * (
            _WHOLE_WIN // winners.sum(axis=1, keepdims=True, dtype=np.int16)
        )
        return parts

    def _wins(self) -> list[tuple[Values, Values]]:
        """A win rate is out of an agent's games, however many seats it filled in them."""
        at_stake = self.num_players * _WHOLE_WIN
        return [(won, np.full(len(won), at_stake)) for won, _ in self._by_deal(self._win_parts())]

    def _by_deal(self, values: Values) -> list[tuple[Values, Values]]:
        """For each agent: its total of the values, and its number of seats, in each deal that it played."""
        values, seating = values.reshape(self.deals, -1), self.seating.reshape(self.deals, -1)
        samples = []
        for agent in range(len(self.names)):
            own = seating == agent
            counts = own.sum(axis=1)
            totals = (values * own).sum(axis=1, dtype=np.float64)
            samples.append((totals[counts > 0], counts[counts > 0]))
        return samples

    @cached_property
    def _meetings(self) -> tuple[list[list[float]], list[list[Interval]], NDArray[np.float64]]:
        """The head-to-head table, its intervals, and the pairwise wins in each group of deals."""
        agents, players = len(self.names), self.num_players
        lineups, all_places = self.seating[::players], self.places
        ahead = np.zeros((self.deals, players, players), np.float32)  # between places in the line-up
        for rotation in range(players):
            places = np.roll(all_places[rotation::players], -rotation, axis=1)
            ahead += (1 + np.sign(places[:, None, :] - places[:, :, None])) / 2
        groups = min(self.deals, RATING_GROUPS)
        group_of = np.arange(self.deals) * groups // self.deals
        rates = [[math.nan] * agents for _ in range(agents)]
        intervals = [[(math.nan, math.nan)] * agents for _ in range(agents)]
        wins = np.zeros((groups, agents, agents))
        for agent in range(agents):
            deals = np.flatnonzero((lineups == agent).any(axis=1))
            company = lineups[deals]
            own = company == agent
            over, own_games = (ahead[deals] * own[:, :, None]).sum(axis=1), own.sum(axis=1) * players
            for rival in set(np.unique(company).tolist()) - {agent}:
                totals = (over * (company == rival)).sum(axis=1, dtype=np.float64)
                counts = own_games * (company == rival).sum(axis=1)
                rates[agent][rival] = mean(totals, counts)
                intervals[agent][rival] = rate_interval(totals, counts)
                wins[:, agent, rival] = np.bincount(group_of[deals], totals, groups)
        return rates, intervals, wins

    @property
    def _margins(self) -> NDArray[np.float64]:
        margins: NDArray[np.float64] = np.array(self.head_to_head) - 0.5
        np.fill_diagonal(margins, 0)
        return margins

    @cached_property
    def _lottery(self) -> NDArray[np.float64]:
        return maximal_lottery(self._margins)

    @cached_property
    def _ratings(self) -> tuple[list[float], list[Interval]]:
        return rate(self._meetings[2])


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if math.isfinite(value) else None
