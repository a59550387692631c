"""A fiscal year, and how much of it the books cover."""

import calendar
from datetime import date

from core.base.period import DAY, Period, month_end_after, start_of
from core.books.elapsed import months_elapsed


class FiscalYear(Period):
    @classmethod
    def calendar(cls, year: int) -> "FiscalYear":
        return cls(start=date(year, 1, 1), end=date(year, 12, 31))

    @property
    def number(self) -> int:
        return self.start.year

    @property
    def interest_days(self) -> int:
        """What 적수 is divided by: 366 where the twelve months to the year's end hold a 29 February."""
        return 365 + calendar.isleap(self.end.year - (self.end.month == 1))

    @property
    def previous(self) -> "FiscalYear":
        return FiscalYear(start=start_of(self.start - DAY, 12), end=self.start - DAY)

    @property
    def next(self) -> "FiscalYear":
        return FiscalYear(start=self.end + DAY, end=month_end_after(self.end, 12))


def fiscal_year(start: date, booked_to: date, year_end_month: int | None, *, has_prior: bool) -> FiscalYear:
    """The year that a period belongs to. Under twelve months it is either part of one, or a short year."""
    if months_elapsed(start, booked_to) == 12:
        return FiscalYear(start=start, end=booked_to)
    # A company's first year starts on any day, and nearly always ends in December.
    is_first = start.day != 1 or (booked_to.month == 12 and not has_prior)
    month = year_end_month or (12 if is_first else (start - DAY).month)
    return FiscalYear(start=start, end=month_end_after(booked_to, (month - booked_to.month) % 12))
