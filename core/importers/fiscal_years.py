"""Fitting printed statements to the fiscal year and the founding day that the client's profile gives."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from core.base.period import month_end, start_of
from core.books.profile import Profile
from core.importers.parts import Part


def in_fiscal_years(parts: Sequence[Part], profile: Profile) -> list[Part]:
    """A day that a file prints is never moved: only those that were assumed, or left open."""
    earliest = min((part.period.end for part in parts if part.period.end), default=date.max)
    founded = profile.founded if profile.founded and profile.founded <= earliest else None
    return [
        part
        if part.identity.matches(profile.identity) is False
        else _fitted(part, profile.year_end_month, founded)
        for part in parts
    ]


def _fitted(part: Part, month: int | None, founded: date | None) -> Part:
    period = part.period
    start, end = period.start, period.end
    if end is None:
        return part
    is_bare_year = period.year is not None and period.months is None and end == date(period.year, 12, 31)
    if month and is_bare_year:
        end = month_end(end.year, month)
        start = start and start_of(end, 12)
    elif month and part.has_flows and not start:
        start = start_of(month_end(end.year, end.month), (end.month - month - 1) % 12 + 1)
    first = start or start_of(end, 12)
    if founded and part.has_flows and first < founded <= end:
        start = founded
    return replace(part, period=replace(period, start=start, end=end))
