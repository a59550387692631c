"""How many months' business a period holds, for taking its flows to a month or a year."""

from datetime import date
from decimal import Decimal

from core.base.period import month_end, months_between
from core.books.statements import Statement


def months_elapsed(start: date, end: date) -> Decimal:
    """Books that stop in mid-month hold only that share of their last month."""
    months, days = Decimal(months_between(start, end)), month_end(end.year, end.month).day
    if start.day != 1 or end.day == days:
        return months
    return round(months - 1 + Decimal(end.day) / days, 2).normalize()


def months_of(statement: Statement) -> Decimal | None:
    start, end = statement.period_start, statement.period_end
    return months_elapsed(start, end) if start and end else None
