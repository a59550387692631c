"""Evidence from the ledger: the year's entries by account, and single entries that a rule must see."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

import polars as pl

from core.audit.taxes_and_dues import classify_dues
from core.audit.tracing import NET, numbered, traced
from core.books.profile import Profile
from core.facts import Fact, Lines
from core.ledger.groups import ASSETS, EQUITY, EXPENSES, INCOME, Group
from core.ledger.ledger import Ledger
from core.tax import account_names as names
from core.tax.daily_balances import borrowing_days, loan_days
from core.tax.evidence import Evidence
from core.tax.parameters import law_of
from core.tax.period import DAY, FiscalYear, months_after
from core.tax.working import figure, won
from core.text import tr

Found = dict[str, Fact | None]


class _Entries:
    """The year's ordinary entries: no opening balances, transfers or closing."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self._lines = ledger.lines.lazy().filter(
            pl.col("role") == "entry", pl.col("date").is_between(ledger.start, ledger.end)
        )

    def accounts(self, name: re.Pattern[str], groups: Iterable[Group] | None = None) -> tuple[int, ...]:
        within = set(self.ledger.numbers(groups=groups))
        return tuple(
            a.number for a in self.ledger.accounts if a.number in within and name.fullmatch(a.plain_name)
        )

    def of(self, accounts: tuple[int, ...], *conditions: pl.Expr) -> pl.LazyFrame:
        return self._lines.filter(pl.col("account").is_in(accounts), *conditions)

    def with_any(self, accounts: tuple[int, ...], *conditions: pl.Expr) -> pl.Expr:
        """Whether a line's voucher has such a line."""
        vouchers = self.of(accounts, *conditions).select(pl.col("voucher_id").drop_nulls().unique()).collect()
        return pl.col("voucher_id").is_in(vouchers.to_series().implode()).fill_null(False)

    def total(
        self,
        key: str,
        accounts: tuple[int, ...],
        amount: pl.Expr = NET,
        *,
        first: date | None = None,
        last: date | None = None,
    ) -> Fact | None:
        if not accounts:
            return None
        first, last = first or self.ledger.start, last or self.ledger.end
        total = (
            self.of(accounts, pl.col("date").is_between(first, last)).select(amount.sum()).collect().item()
        )
        lines = Lines(accounts=accounts, first=first, last=last, roles=("entry",))
        return traced(self.ledger, key, tr(f"tax_figures.{key}"), total, lines, self._title(accounts))

    def picked(
        self, key: str, accounts: tuple[int, ...], *conditions: pl.Expr, amount: pl.Expr = NET
    ) -> Fact | None:
        found = self.of(accounts, *conditions).select("line", "account", amount=amount).collect()
        total = int(found["amount"].sum())
        if not total:
            return None
        lines = numbered(found.sort("amount", descending=True, maintain_order=True)["line"].to_list())
        title = self._title(found["account"].unique().sort())
        return traced(self.ledger, key, tr(f"tax_figures.{key}"), total, lines, title)

    def _title(self, accounts: Iterable[int]) -> str:
        titles = [self.ledger.accounts[number].title for number in accounts]
        return ", ".join([*titles[:3], *(["…"] if titles[3:] else [])])


def with_ledger(evidence: Evidence, ledger: Ledger, profile: Profile) -> Evidence:
    entries = _Entries(ledger)
    found = _expenses(entries) | _single_entries(entries) | _movements(entries) | _dues(ledger, profile)
    facts = {
        key: fact for key, fact in evidence.facts.items() if key not in ("fines_booked", "no_depreciation")
    }
    depreciation = [
        a for a in ledger.numbers(groups=EXPENSES) if names.DEPRECIATION.search(ledger.accounts[a].plain_name)
    ]
    if not won(entries.total("depreciation", tuple(depreciation))):
        found["no_depreciation"] = facts.get("depreciable_assets")
    daily = {}
    if "openings" not in ledger.gaps:
        loans, remarks = loan_days(ledger, profile)
        found |= remarks
        daily = {"loans": loans, "borrowings": borrowing_days(ledger)}
    elif evidence.is_incomplete:  # the balance of 가지급금 is then only the year's movement
        facts.pop("loans", None)
    return evidence.model_copy(
        update={
            "has_ledger": True,
            "facts": facts | {key: fact for key, fact in found.items() if fact},
            "vat_by_quarter": evidence.vat_by_quarter | dict(_vat(entries)),
            **daily,
        }
    )


def _expenses(entries: _Entries) -> Found:
    found = {
        key: entries.total(key, entries.accounts(name, EXPENSES)) for key, name in names.EXPENSES.items()
    }
    name = names.EXPENSES["entertainment"]
    accounts = tuple(
        sorted({*entries.accounts(name, EXPENSES), *entries.ledger.numbers(keys=["entertainment"])})
    )
    return found | {
        "entertainment": entries.total("entertainment", accounts),
        "entertainment_in_cost": entries.total(
            "entertainment_in_cost", entries.accounts(name, ["production_costs"])
        ),
    }


def _single_entries(entries: _Entries) -> Found:
    law = law_of(FiscalYear(start=entries.ledger.start, end=entries.ledger.end))
    words = pl.concat_str("memo", "party", separator=" ").str
    in_cash = entries.with_any(entries.accounts(names.CASH_IN_HAND), pl.col("credit") > 0)
    unevidenced = in_cash & ~entries.with_any(entries.accounts(names.INPUT_VAT))
    threshold = (
        pl.when(words.contains(names.CONDOLENCE))
        .then(law.entertainment.condolence_evidence_above)
        .otherwise(law.entertainment.evidence_above)
    )
    wanted = {
        "cash_entertainment": (names.EXPENSES["entertainment"], unevidenced & (threshold < NET)),
        "cash_purchases": (
            names.PURCHASES,
            unevidenced & (law.evidence_penalty.above < NET) & ~words.contains(names.EXEMPT_FROM_EVIDENCE),
        ),
        "special_donations": (names.EXPENSES["donations"], words.contains(names.SPECIAL_DONATION)),
        "large_repairs": (names.EXPENSES["repairs"], law.capital_spending.small_repair_below <= NET),
        "large_supplies": (
            names.SUPPLIES,
            (law.capital_spending.small_asset < NET) & ~words.contains(names.ALWAYS_EXPENSED),
        ),
    }
    return {
        key: entries.picked(key, entries.accounts(name, EXPENSES), test)
        for key, (name, test) in wanted.items()
    }


def _movements(entries: _Entries) -> Found:
    debit, credit = pl.col("debit"), pl.col("credit")
    # A credit against another account of equity moves a balance, and brings nothing in.
    from_outside = ~entries.with_any(entries.ledger.numbers(groups=EQUITY), debit > 0)
    found = {
        key: entries.picked(key, entries.accounts(name, EQUITY), credit != 0, from_outside, amount=credit)
        for key, name in names.EQUITY_INCOME.items()
    }
    for key, name, groups, side in (
        ("asset_grants", names.GRANTS, ASSETS, credit),
        ("equipment_added", names.EQUIPMENT, ASSETS, debit),
        ("prepaid_tax", names.BALANCES["prepaid_tax"], ASSETS, debit),
    ):
        found[key] = entries.picked(key, entries.accounts(name, groups), side != 0, amount=side)
    gains = names.INCOME["prior_error_gains"]
    found["prior_error_gains"] = entries.total("prior_error_gains", entries.accounts(gains, INCOME), -NET)
    return found | _write_offs(entries) | _appropriation(entries)


def _write_offs(entries: _Entries) -> Found:
    """Receivables credited in a voucher that debits the allowance or 대손상각비."""
    receivables = entries.accounts(names.BALANCES["eligible_receivables"], ASSETS)
    charged = entries.accounts(names.BALANCES["allowance"]) + entries.accounts(names.BAD_DEBT_EXPENSE)
    settled = entries.with_any(receivables, pl.col("credit") > 0)
    found = entries.picked("write_offs", charged, pl.col("debit") > 0, settled, amount=pl.col("debit"))
    if found is None and entries.ledger.lines["voucher_id"].is_not_null().any():
        found = entries.total("write_offs", charged, pl.lit(0))
    return {"write_offs": found}


def _appropriation(entries: _Entries) -> Found:
    """Last year's dividend and reserve, which may be booked as closing entries."""
    ledger, found = entries.ledger, {}
    for key, name in (
        ("dividend_declared", names.DIVIDENDS_PAYABLE),
        ("reserve_added", names.BALANCES["legal_reserve"]),
    ):
        wanted = Lines(
            accounts=entries.accounts(name), first=ledger.start, last=ledger.end, roles=("entry", "closing")
        )
        credited = ledger.select(wanted).filter(pl.col("credit") != 0)
        if total := int(credited["credit"].sum()):
            label = tr(f"tax_figures.{key}")
            found[key] = traced(ledger, key, label, total, numbered(credited["line"].to_list()), label.ko)
    return dict(found)


def _dues(ledger: Ledger, profile: Profile) -> Found:
    dues = classify_dues(ledger, profile)
    found: Found = {
        f"fines_{item.kind}_{item.account}": item.amount for item in dues.treated_as("disallowed")
    }
    if unclear := [item.amount for item in dues.treated_as("unclear") + dues.treated_as("capital")]:
        found["unclear_dues"] = figure("unclear_dues", sum(map(won, unclear)), *unclear)
    if dues.has_memos:
        lines = Lines(accounts=ledger.numbers(groups=EXPENSES), roles=("entry",))
        label = tr("tax_figures.dues_read")
        found["dues_read"] = traced(ledger, "dues_read", label, 0, lines, label.ko)
    return found


def _vat(entries: _Entries) -> Iterator[tuple[date, Fact]]:
    """Each quarter that is wholly booked. Its settlement runs the other way, and so is left out."""
    ledger = entries.ledger
    charged, paid = entries.accounts(names.OUTPUT_VAT), entries.accounts(names.INPUT_VAT)
    last = months_after(ledger.end, -(ledger.end.month % 3))
    while charged and (first := months_after(last, -3) + DAY) >= ledger.start and last <= ledger.end:
        output = entries.total("output_vat", charged, pl.col("credit"), first=first, last=last)
        deducted = entries.total("input_vat", paid, pl.col("debit"), first=first, last=last)
        yield last, figure("vat_owed", won(output) - won(deducted), output, deducted)
        last = first - DAY
