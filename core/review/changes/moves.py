"""Making a figure of two periods comparable, and telling which way it has gone."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal

from core.base.facts import Fact, Source
from core.base.period import month_end, months_between, start_of
from core.base.text import Text, tr
from core.books.client import Client
from core.books.elapsed import months_elapsed, months_of
from core.review.changes.baseline import Baseline
from core.review.changes.gauges import drift
from core.review.changes.results import Move
from core.rules.rule import Gauge

Direction = Literal["worse", "better", "unchanged"]


@dataclass(frozen=True)
class Span:
    """The months of the two periods. All are None where the books give no dates."""

    before: Decimal | None = None
    now: Decimal | None = None
    added: int | None = None
    is_new_year: bool = False

    @classmethod
    def between(cls, end: date | None, client: Client) -> "Span":
        current = client.current
        if end is None or current.period_end is None:
            return cls()
        added = _months_from(end, current.period_end)
        if current.period_start is None:
            return cls(added=added, is_new_year=added >= 12)
        starts = (s.period_start for s in client.statements if s.period_end and s.period_end >= end)
        # The earlier year may have been a short one, which only its own statement shows.
        start = max((day for day in starts if day and day <= end), default=None)
        start = start or start_of(
            month_end(end.year, end.month), (end.month - current.period_start.month) % 12 + 1
        )
        return cls(months_elapsed(start, end), months_of(current), added, end < current.period_start)


def _months_from(end: date, later: date) -> int:
    return months_between(end + timedelta(days=1), later) if later > end else 0


def as_it_was(now: Fact, value: Decimal | int, baseline: Baseline) -> Fact:
    report = tr(
        "changes.source_signed" if baseline.is_signed else "changes.source_run", day=str(baseline.day)
    )
    return Fact(
        key=f"earlier_{now.key}",
        label=tr("changes.earlier", what=now.label, report=report),
        value=Decimal(value),
        unit=now.unit,
        currency=now.currency,
        source=Source(
            file="review.json" if baseline.is_signed else "", label=f"{baseline.day} #{baseline.run_id[:8]}"
        ),
    )


def share_of(amount: Fact, revenue: Fact) -> Fact:
    return Fact(
        key=f"{amount.key}_share",
        label=tr("changes.share"),
        value=amount.value * 100 / revenue.value,
        unit="percent",
        formula=tr("changes.share_formula", what=amount.label, revenue=revenue.label),
        inputs=(amount, revenue),
    )


def follow(gauge: Gauge, before: Fact, now: Fact, span: Span) -> tuple[Move, Direction]:
    totals = Move(label=now.label, before=before, now=now)
    if gauge.footing not in ("pace", "backlog") or span.before is None or span.now is None:
        is_tilted = gauge.footing in ("pace", "backlog") and (span.added or 0) % 12 != 0
        return totals, "unchanged" if is_tilted else _direction(gauge, totals)
    if span.before == span.now:
        return totals, _direction(gauge, totals)
    if span.is_new_year or not span.added:
        label, since = tr("changes.monthly", what=now.label), _monthly(now, span.now)
    else:
        label, since = (
            tr("changes.monthly_since", what=now.label),
            _added_monthly(before, now, span.now - span.before),
        )
    pace = Move(label=label, before=_monthly(before, span.before), now=since)
    direction = _direction(gauge, pace)
    if gauge.footing == "pace" or span.is_new_year or direction == "worse":
        return pace, direction
    return totals, "better" if _direction(Gauge(), totals) == "better" else "unchanged"


def _direction(gauge: Gauge, move: Move) -> Direction:
    rise = move.now.value - move.before.value
    if abs(rise) <= drift(move.before.value, move.now.unit, gauge.footing):
        return "unchanged"
    return "better" if (rise > 0) == (gauge.better == "higher") else "worse"


def _monthly(total: Fact, months: Decimal) -> Fact:
    formula = tr("changes.monthly_formula", what=total.label, months=str(months))
    return _average(total.value / months, formula, total)


def _added_monthly(before: Fact, now: Fact, months: Decimal) -> Fact:
    formula = tr("changes.added_formula", now=now.label, before=before.label, months=str(months))
    return _average((now.value - before.value) / months, formula, now, before)


def _average(value: Decimal, formula: Text, total: Fact, *others: Fact) -> Fact:
    return Fact(
        key=f"monthly_{total.key}",
        label=tr("changes.monthly", what=total.label),
        value=Decimal(int(value)),
        currency=total.currency,
        formula=formula,
        inputs=(total, *others),
    )
