"""Evidence from the ledger: the year's entries by account, and single entries that a rule must see."""

from collections.abc import Iterator
from datetime import date

import polars as pl

from core.base.facts import Fact, Lines
from core.base.period import DAY, month_end_after
from core.base.text import tr
from core.books.groups import ASSETS, EQUITY, EXPENSES, INCOME
from core.books.ledger import Ledger
from core.books.profile import Profile
from core.rules.ledger.spending import WELFARE, looks_private
from core.rules.ledger.taxes_and_dues import classify_dues
from core.rules.ledger.tracing import NET, traced
from core.rules.tax import account_names as names
from core.rules.tax.daily_balances import borrowing_days, loan_days
from core.rules.tax.entries import Entries
from core.rules.tax.evidence import Evidence
from core.rules.tax.parameters import law_of
from core.rules.tax.period import FiscalYear
from core.rules.tax.working import figure, relabelled, won

Found = dict[str, Fact | None]


def with_ledger(evidence: Evidence, ledger: Ledger, profile: Profile) -> Evidence:
    entries, facts = Entries(ledger), dict(evidence.facts)
    # Printed statements may hold closing entries that the ledger lacks, so the larger expense stands.
    found = {key: fact for key, fact in _expenses(entries).items() if won(fact) >= won(facts.get(key))}
    found |= _single_entries(entries) | _movements(entries) | _dues(ledger, profile)
    facts.pop("fines_booked", None)
    depreciation = entries.total("depreciation", entries.accounts(names.DEPRECIATION, EXPENSES))
    if won(depreciation) or won(facts.get("depreciation")):
        facts.pop("no_depreciation", None)
    else:
        found["no_depreciation"] = facts.get("depreciable_assets")
    daily: dict[str, object] = {}
    if not ledger.withholds("balances"):
        loans, remarks = loan_days(ledger, profile)
        found |= {key: fact for key, fact in (_openings(ledger) | remarks).items() if key not in facts}
        # Where the statements show a balance that the ledger never had, they are the better evidence.
        if loans or won(facts.get("loans")) <= 0:
            daily["loans"] = loans
        borrowings = borrowing_days(ledger)
        if borrowings.balance_days.value or won(facts.get("borrowings")) <= 0:
            daily["borrowings"] = borrowings
    return evidence.model_copy(
        update={
            "has_ledger": True,
            "facts": facts | {key: fact for key, fact in found.items() if fact},
            "vat_by_quarter": evidence.vat_by_quarter | dict(_vat(entries)),
            **daily,
        }
    )


def _openings(ledger: Ledger) -> Found:
    """For books that bring their balances forward, and come with no earlier balance sheet."""
    brought = Entries(ledger, roles=("opening",))
    found = {"total_assets": brought.total("total_assets", ledger.numbers(groups=ASSETS))}
    for key, amount in (
        ("eligible_receivables", NET),
        ("pension_assets", NET),
        ("retirement_provision", -NET),
        ("accrued_income", NET),
    ):
        found[key] = brought.total(key, brought.accounts(names.BALANCES[key]), amount)
    return {f"opening_{key}": relabelled(fact, "tax_figures.opening") for key, fact in found.items()}


def _expenses(entries: Entries) -> Found:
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


def _single_entries(entries: Entries) -> Found:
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
        "private_spending": (WELFARE, looks_private()),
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


def _movements(entries: Entries) -> Found:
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
    return found | _income(entries) | _write_offs(entries) | _appropriation(entries)


def _income(entries: Entries) -> Found:
    found = {
        key: entries.total(key, entries.accounts(names.INCOME[key], INCOME), -NET)
        for key in ("prior_error_gains", "valuation_gains", "translation_gains")
    }
    named = entries.accounts(names.INCOME["tax_refunds"], INCOME)
    is_refund = pl.col("account").is_in(named) | pl.col("memo").str.contains(names.TAX_REFUND)
    other_income = entries.ledger.numbers(groups=[group for group in INCOME if group != "revenue"])
    return found | {"tax_refunds": entries.picked("tax_refunds", other_income, is_refund, amount=-NET)}


def _write_offs(entries: Entries) -> Found:
    """Receivables credited in a voucher that debits the allowance or 대손상각비."""
    receivables = entries.accounts(names.BALANCES["eligible_receivables"], ASSETS)
    charged = entries.accounts(names.BALANCES["allowance"]) + entries.accounts(names.BAD_DEBT_EXPENSE)
    settled = entries.with_any(receivables, pl.col("credit") > 0)
    found = entries.picked("write_offs", charged, pl.col("debit") > 0, settled, amount=pl.col("debit"))
    if found is None and entries.ledger.lines["voucher_id"].is_not_null().any():
        found = entries.total("write_offs", charged, pl.lit(0))
    return {"write_offs": found}


def _appropriation(entries: Entries) -> Found:
    """Last year's dividend and reserve, which may be booked as closing entries."""
    ledger, memo = entries.ledger, pl.col("memo").str
    booked = Entries(ledger, roles=("entry", "closing"))
    credit, debit = pl.col("credit"), pl.col("debit")
    is_cash_dividend = memo.contains("배당") & ~memo.contains("주식배당|준비금")
    retained = ledger.numbers(groups=["retained_earnings"])
    return {
        "dividend_declared": booked.picked(
            "dividend_declared", booked.accounts(names.DIVIDENDS_PAYABLE), credit != 0, amount=credit
        )
        or booked.picked("dividend_declared", retained, is_cash_dividend, debit != 0, amount=debit),
        "reserve_added": booked.picked(
            "reserve_added", booked.accounts(names.BALANCES["legal_reserve"]), credit != 0, amount=credit
        ),
    }


def _dues(ledger: Ledger, profile: Profile) -> Found:
    dues = classify_dues(ledger, profile)
    found: Found = {
        f"fines_{item.kind}_{item.account}": item.amount for item in dues.treated_as("disallowed")
    }
    for key, items in (
        ("unclear_dues", dues.treated_as("unclear")),
        ("acquisition_dues", dues.treated_as("capital")),
    ):
        if amounts := [item.amount for item in items]:
            found[key] = figure(key, sum(map(won, amounts)), *amounts)
    if dues.has_memos:
        lines = Lines(accounts=ledger.numbers(groups=EXPENSES), roles=("entry",))
        label = tr("tax_figures.dues_read")
        found["dues_read"] = traced(ledger, "dues_read", label, 0, lines, label.ko)
    return found


def _vat(entries: Entries) -> Iterator[tuple[date, Fact]]:
    """Each quarter that is wholly booked. Its settlement runs the other way, and so is left out."""
    ledger = entries.ledger
    charged, paid = entries.accounts(names.OUTPUT_VAT), entries.accounts(names.INPUT_VAT)
    last = month_end_after(ledger.end, -(ledger.end.month % 3))
    while charged and (first := month_end_after(last, -3) + DAY) >= ledger.start and last <= ledger.end:
        output = entries.total("output_vat", charged, pl.col("credit"), first=first, last=last)
        deducted = entries.total("input_vat", paid, pl.col("debit"), first=first, last=last)
        yield last, figure("vat_owed", won(output) - won(deducted), output, deducted)
        last = first - DAY
