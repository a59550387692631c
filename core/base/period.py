"""A run of days, and counting in months."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from core.base.frozen import Frozen

DAY = timedelta(days=1)


class Period(Frozen):
    """Both days are included."""

    start: date
    end: date

    @property
    def months(self) -> int:
        return months_between(self.start, self.end)

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1


def month_end(year: int, month: int) -> date:
    return date(year, month, 1) + relativedelta(day=31)


def month_end_after(day: date, months: int) -> date:
    return day + relativedelta(months=months, day=31)


def months_before(day: date, months: int) -> date:
    """The last day of a month stays the last: a month before 28 February is 31 January."""
    return day + relativedelta(months=-months, day=31 if day == month_end_after(day, 0) else None)


def years_before(day: date, years: int) -> date:
    return months_before(day, 12 * years)


def start_of(end: date, months: int) -> date:
    return months_before(end, months) + DAY


def months_between(start: date, end: date) -> int:
    """Part of a month counts as a month, as in tax law."""
    return (end.year - start.year) * 12 + end.month - start.month + (end.day >= start.day)
