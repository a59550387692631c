"""The days on which tax can fall due."""

from datetime import date
from functools import cache

import holidays

from core.base.period import DAY


@cache
def _days_off(year: int) -> frozenset[date]:
    return frozenset({*holidays.country_holidays("KR", years=year), date(year, 5, 1)})  # and 노동절


def working_day(day: date) -> date:
    """This day or, if offices are closed on it, the next on which they are open."""
    while day.weekday() >= 5 or day in _days_off(day.year):
        day += DAY
    return day
