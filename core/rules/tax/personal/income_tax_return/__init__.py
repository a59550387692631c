"""When a sole proprietor's income tax return is due."""

from collections.abc import Iterator
from datetime import date

from core.base.period import month_end_after
from core.rules.tax.law import Parameters
from core.rules.tax.outlook import Deadline
from core.rules.tax.working import Working, working_day


class Law(Parameters):
    months: int
    confirmed_months: int


def deadlines(work: Working) -> Iterator[Deadline]:
    law, end = Law.of(work.case.year), date(work.case.booked_to.year, 12, 31)
    later = working_day(month_end_after(end, law.confirmed_months))
    yield work.deadline(
        "income_tax", month_end_after(end, law.months), notes=[work.say("later", day=later.isoformat())]
    )
