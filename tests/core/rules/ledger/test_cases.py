"""Runs tests/cases/ledger, through the real reader. docs/dev/rules.md describes the keys."""

import datetime
from dataclasses import replace
from typing import Any, Literal

import polars as pl

from core.base.frozen import Frozen
from core.books.profile import Profile
from core.rules.ledger.review import audit_ledger, ledger_findings
from tests.support.cases import Case, each_case, unexplained
from tests.support.ordinary_year import FIRST_INVOICE_ROW, ordinary_year, read_year, with_invoices


class Voucher(Frozen):
    date: datetime.date
    debit: str = ""
    credit: str = ""
    amount: int = 0
    lines: list[dict[str, int]] = []
    party: str = ""
    memo: str = ""
    entered: datetime.date | None = None
    times: int = 1

    def as_written(self):
        lines = self.lines or [{self.debit: self.amount}, {self.credit: -self.amount}]
        amounts = [pair for line in lines for pair in line.items()]
        return [(str(self.date), amounts, self.party, self.memo, str(self.entered or ""))] * self.times


class Invoice(Frozen):
    direction: Literal["sale", "purchase"]
    date: datetime.date
    party: str
    supply: int


class LeftOut(Frozen):
    memo: str
    month: int | None = None

    def covers(self, day, memo):
        return memo == self.memo and self.month in (None, int(day[5:7]))


class LedgerCase(Case):
    profile: dict[str, Any] = {}
    journal: list[Voucher] = []
    invoices: list[Invoice] = []
    without: LeftOut | None = None
    has_voucher_numbers: bool = True
    has_memos: bool = True
    outcome: Literal["warning", "info", "clear", "not checked"]
    flags: list[dict[str, Any]] = []
    needs: str | None = None
    note: str = ""
    cites: list[str] | None = None
    dues: dict[str, int] | None = None
    aged: list[dict[str, Any]] | None = None


def ledger_for(folder, case):
    year = [each for each in ordinary_year() if not (case.without and case.without.covers(each[0], each[3]))]
    added = [written for voucher in case.journal for written in voucher.as_written()]
    ledger = read_year(folder, [*year, *added], case.has_voucher_numbers)
    if not case.has_memos:
        ledger = replace(ledger, lines=ledger.lines.with_columns(memo=pl.lit("")))
    return with_invoices(
        ledger, *((i.direction, f"{i.date:%m-%d}", i.party, i.supply) for i in case.invoices)
    )


def seen_in(flag, ledger):
    lines = ledger.select(flag.lines)
    assert lines.height == flag.count
    assert unexplained(flag.detail, flag.figures) == []
    return {
        "amount": flag.amount.value,
        "label": flag.label.ko,
        "detail": flag.detail.en,
        "signals": list(flag.signals),
        "line_count": flag.count,
        "net": lines["debit"].sum() - lines["credit"].sum(),
        "invoice": flag.amount.source.row - FIRST_INVOICE_ROW + 1,
    }


def assert_alike(expected, found):
    """Compares only the keys that are expected. YAML reads a label such as 2026-07-26 as a date."""
    assert len(found) == len(expected), found
    wanted = [
        {k: str(v) if isinstance(v, datetime.date) else v for k, v in each.items()} for each in expected
    ]
    assert [{key: each[key] for key in keys} for keys, each in zip(wanted, found, strict=True)] == wanted


@each_case("ledger", LedgerCase)
def test_case(tmp_path, rule, case):
    ledger = ledger_for(tmp_path, case)
    audit = audit_ledger(ledger, Profile(**case.profile))
    test = audit.test(rule.name)
    found = [finding for finding in ledger_findings(audit) if finding.rule == rule.name]
    outcomes = [finding.severity for finding in found] + ["not checked"] * bool(test.skipped)
    assert (outcomes or ["clear"]) == [case.outcome], case.case
    assert_alike(case.flags, [seen_in(flag, ledger) for flag in test.flags])
    assert case.needs == (test.skipped and test.skipped.reason.en)
    assert case.note in " ".join(note.en for note in test.notes)
    assert case.cites in (None, [article.citation.ko for finding in found for article in finding.articles])
    assert case.dues in (None, {item.treatment: item.amount.value for item in audit.dues.items})
    if case.aged is not None:
        assert_alike(
            case.aged, [{"party": row.party, "balance": row.balance, **row.bands} for row in audit.ageing]
        )
    for finding in found:
        assert finding.amount == sum(flag.amount.value for flag in test.flags)
        assert unexplained(finding.message, [test.total]) == []
    assert [figure for note in test.notes for figure in unexplained(note, test.figures)] == []
    assert test.method != test.title
