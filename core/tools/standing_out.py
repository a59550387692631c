"""Telling a cause from what is merely large. Amounts are positive in the direction to be explained."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from statistics import fmean, median
from typing import Literal

_NOTABLE = 0.08  # of the whole: anything smaller is never named as a cause
_PEER = 3  # a cause is named with all that are over a third of its size
_MOST_CAUSES, _MOST_IN_LEVEL = 6, 3
_ONE, _SEVERAL, _SEVERAL_IN_LEVEL = 0.35, 0.5, 0.7  # the least that one cause, or several, must explain
_SAME = 0.1  # a rise and a fall this close in size are taken for one amount that moved
_STEADY = 0.6  # the most by which the months of regular business deviate, over their mean
_FIT = 0.6  # of a series' variation, which a departure must account for
_SHIFT, _PRICE_SHIFT = 1.3, 1.12  # the least ratio between the usual and the unusual months


@dataclass(frozen=True)
class Mover:
    key: Hashable
    amount: float
    base: float = 0  # its size, in proportion to which it would move if all moved alike
    pool: str = ""  # it is compared with the others of its pool
    can_be_cause: bool = True
    noise: float = 0  # it may outrun the others by this much through chance alone


def largest_parts(movers: Sequence[Mover], whole: float) -> dict[Hashable, float]:
    """The few that make up most of a level, each with its weight. Empty if it is spread."""
    leaders = _with_peers([m for m in movers if m.can_be_cause and m.amount >= whole * _NOTABLE])
    total = sum(mover.amount for mover in leaders)
    if len(leaders) > _MOST_IN_LEVEL or total < whole * (_SEVERAL_IN_LEVEL if leaders[1:] else _ONE + 0.05):
        return {}
    return {mover.key: mover.amount / max(whole, total) for mover in leaders}


def standing_out(
    movers: Sequence[Mover], whole: float, beyond_pace: float | None = None
) -> dict[Hashable, float]:
    """The few that drove a change, each with its weight. Empty if it is spread.

    One drove it only by as much as it outran the rest of its pool. The movers are all of the pool's.
    `beyond_pace` is the part of that which calls for an explanation.
    """
    movers = _without_transfers(movers, whole)
    pools = {pool: [m for m in movers if m.pool == pool] for pool in {mover.pool for mover in movers}}
    totals = {pool: (sum(m.amount for m in own), sum(m.base for m in own)) for pool, own in pools.items()}

    def excess(chosen: Sequence[Mover]) -> float:
        found = sum(mover.amount for mover in chosen)
        for pool in {mover.pool for mover in chosen}:
            amount = sum(m.amount for m in chosen if m.pool == pool)
            base = sum(m.base for m in chosen if m.pool == pool)
            if (others := totals[pool][1] - base) > totals[pool][1] * 0.1:
                found -= base * max(0, totals[pool][0] - amount) / others
        return found

    gist = beyond_pace or whole
    pushing = {m: excess([m]) for m in movers if m.amount >= gist * _NOTABLE}
    leaders = _with_peers(
        [m for m, own in pushing.items() if m.can_be_cause and own >= max(m.amount / 2, m.noise)]
    )
    needed = _SEVERAL if leaders[1:] else _ONE
    least = min(needed * whole, max((needed + 0.25) * gist, 0.15 * whole))
    rivals = sum(max(own, 0) for mover, own in pushing.items() if mover not in leaders)
    if not 0 < len(leaders) <= _MOST_CAUSES or excess(leaders) < max(least, rivals * 0.8):
        return {}
    total = sum(mover.amount for mover in leaders)
    return {mover.key: mover.amount / max(gist, total) for mover in leaders}


def _with_peers(movers: list[Mover]) -> list[Mover]:
    largest = max((mover.amount for mover in movers), default=0)
    return [mover for mover in movers if mover.amount * _PEER >= largest]


def _without_transfers(movers: Sequence[Mover], whole: float) -> list[Mover]:
    """Joins each large fall to a rise of its size: a reclassification, a new name or a new supplier."""
    left = list(movers)
    for fall in sorted((m for m in movers if m.amount <= -whole * _NOTABLE * 2), key=lambda m: m.amount)[:10]:
        rise = min((m for m in left if m.pool == fall.pool), key=lambda m: abs(m.amount + fall.amount))
        if abs(rise.amount + fall.amount) <= -fall.amount * _SAME:
            left = [mover for mover in left if mover not in (rise, fall)]
            both = (rise.key, fall.key)
            left.append(Mover(both, rise.amount + fall.amount, rise.base + fall.base, fall.pool, False))
    return left


@dataclass(frozen=True)
class Departure:
    """Months in which a series left its usual level."""

    kind: Literal["started", "stopped", "stepped", "burst"]  # all but a burst last to the period's end
    first: int
    last: int
    usual: int  # a month


def without_seasons(series: Mapping[Hashable, list[int]]) -> dict[Hashable, list[int]]:
    """Each series without the ups and downs that most of the regular ones share, if it shares them too."""
    regular = [[amount / fmean(own) for amount in own] for own in series.values() if min(own) > 0]
    if len(regular) < 3:
        return dict(series)
    shape = [median(month) for month in zip(*regular, strict=True)]
    even = {
        key: [round(amount * fmean(shape) / season) for amount, season in zip(own, shape, strict=True)]
        for key, own in series.items()
    }
    return {key: min(own, even[key], key=_variation) for key, own in series.items()}


def is_steady(series: Sequence[int], *, closely: bool = False) -> bool:
    return sqrt(_variation(series) / len(series)) <= abs(fmean(series)) * _STEADY / (1.5 if closely else 1)


def chance(series: Mapping[Hashable, list[int]], growth: float) -> Callable[[Hashable], float]:
    """From last year's months, how far each group's year may move by chance. `growth` is that of them all.

    Occasional business falls to one party in one year and to another in the next, so that any of them may
    seem to have doubled, or to be new.
    """
    spread = {key: sqrt(_variation(own)) for key, own in series.items() if not is_steady(own)}
    usual = median(spread.values()) if len(spread) > 2 else 0
    times = 3 * sqrt(1 + min(growth, 2) ** 2)
    return lambda key: 0 if key in series and key not in spread else max(spread.get(key, 0), usual) * times


def steps_up(series: Sequence[float], start: int) -> bool:
    """Whether a series is clearly on one level before this month, and on another from it on."""
    return _variation(series[:start]) + _variation(series[start:]) < _variation(series) * (1 - _FIT)


def _variation(series: Sequence[float]) -> float:
    mean = fmean(series)
    return sum((amount - mean) ** 2 for amount in series)


def departure(series: Sequence[int], *, seeks_rise: bool, is_price: bool = False) -> Departure | None:
    """Where a series of monthly amounts changed, if it clearly did. It stands in for last year's lines."""
    count, active = len(series), [month for month, amount in enumerate(series) if amount]
    if count < 4 or not active:
        return None
    first, last, end = active[0], active[-1], count - 1
    if first >= 2 and last >= end - 1 and len(active) >= 3 and is_steady(series[first:]):
        return Departure("started", first, end, 0)
    if first <= 1 and last <= end - 2 and len(active) >= 2 and is_steady(series[: last + 1]):
        return Departure("stopped", last + 1, end, sum(series) // (last + 1))
    if len(active) * 3 <= count:
        return Departure("burst", first, last, 0)
    return _shift(series, _PRICE_SHIFT if is_price else _SHIFT, seeks_rise=seeks_rise)


def _shift(series: Sequence[int], least: float, *, seeks_rise: bool) -> Departure | None:
    count, sums = len(series), [0, *accumulate(series)]

    def levels(first: int, last: int) -> tuple[float, float]:
        inside, months = sums[last + 1] - sums[first], last + 1 - first
        return inside / months, (sums[-1] - inside) / (count - months)

    def explained(window: tuple[int, int]) -> float:
        (inside, outside), months = levels(*window), window[1] + 1 - window[0]
        return (inside - outside) ** 2 * months * (count - months) / count

    windows = [(first, last) for first in range(1, count) for last in range(first, count)]
    first, last = max(windows, key=explained)
    if (first, last) == (1, count - 1) and series[0] and (series[0] > series[1]) == seeks_rise:
        first = last = 0  # one month is too little to be the usual level
    inside, usual = levels(first, last)
    if (
        explained((first, last)) <= _variation(series) * _FIT
        or max(inside, usual) < min(inside, usual) * least
    ):
        return None
    lasts = last == count - 1 and last > first
    return Departure(("stepped" if usual else "started") if lasts else "burst", first, last, round(usual))
