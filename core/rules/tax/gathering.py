"""Evidence from the statements. Where there is a ledger, its evidence is laid over this."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from core.base.facts import Fact, Source
from core.base.period import DAY, month_end_after, start_of
from core.base.text import Text, tr
from core.books.accounts import normalise
from core.books.client import Client
from core.books.elapsed import months_elapsed
from core.books.identity import legal_form
from core.books.ksic import is_financial
from core.books.ledger import Ledger
from core.books.legal_form import personal_signs
from core.books.profile import Profile
from core.books.statements import Statement
from core.rules.tax import account_names as names
from core.rules.tax.evidence import Evidence
from core.rules.tax.ledger_evidence import with_ledger
from core.rules.tax.working import figure, relabelled

_AS_READ = (
    "revenue",
    "pretax_income",
    "net_income",
    "discontinued_operations",
    "interest_expense",
    "depreciation",
    "total_assets",
    "total_liabilities",
    "total_equity",
    "capital_stock",
    "retained_earnings",
    "receivables",
    "borrowings",
)
_OPENING = (
    "total_assets",
    "borrowings",
    "loans",
    "eligible_receivables",
    "pension_assets",
    "retirement_provision",
    "accrued_income",
)
_SOURCES_KEPT = 6
Found = dict[str, Fact | None]


def gather_evidence(client: Client, measures: dict[str, Fact], ledger: Ledger | None) -> Evidence:
    statement, end = client.current, client.current.period_end
    start = statement.period_start or (end and start_of(end, 12))
    opening = next((s for s in client.statements[1:] if start and s.period_end == start - DAY), None)
    found = _of_statement(statement, client.profile) | dict(_of_earlier_years(client, opening))
    found["capital_impairment_rate"] = measures.get("capital_impairment_rate")
    found["annual_revenue"] = revenue = found["revenue"]
    if revenue and start and end and (months := months_elapsed(start, end)) != 12:
        found["annual_revenue"] = figure(
            "annual_revenue", revenue.value * 12 / months, revenue, months=str(months)
        )
    vat = _vat_owed(statement) if end and end == month_end_after(end, -end.month % 3) else None
    evidence = Evidence(
        start=start,
        booked_to=end,
        start_is_assumed=statement.period_start is None,
        has_prior_year=opening is not None,
        obstacle=_obstacle(statement),
        is_incomplete=statement.is_incomplete,
        is_financial=is_financial(client),
        personal_signs=personal_signs(client, ledger),
        named_form=legal_form(client.name or ""),
        facts={key: _compact(fact) for key, fact in found.items() if fact},
        vat_by_quarter={end: vat} if end and vat else {},
    )
    # A ledger that stops short of the statements would understate every sum.
    if ledger is None or ledger.withholds("entries") or (ledger.start, ledger.end) != (start, end):
        return evidence
    return with_ledger(evidence, ledger, client.profile)


def _compact(fact: Fact) -> Fact:
    """A total of many ledger accounts under one source. Its tree would be stored again with every step."""
    sources = list(fact.sources())
    selections = [source.lines for source in sources if source.lines and source.lines.accounts]
    if len(sources) <= _SOURCES_KEPT or len(selections) < len(sources):
        return fact
    if len({lines.model_copy(update={"accounts": None}) for lines in selections}) > 1:
        return fact
    accounts = tuple(sorted({number for lines in selections for number in lines.accounts or ()}))
    lines = selections[0].model_copy(update={"accounts": accounts})
    source = Source(file=sources[0].file, label=f"{sources[0].label}, … {sources[-1].label}", lines=lines)
    return fact.model_copy(update={"inputs": (), "source": source})


def _obstacle(statement: Statement) -> Text | None:
    if statement.currency != "KRW":
        return tr("tax.needs_won")
    return tr("tax.needs_separate") if statement.scope == "consolidated" else None


def _sum(key: str, lines: Iterable[Fact], *, unsigned: bool = False) -> Fact | None:
    parts = tuple(lines)
    if not parts:
        return None
    total = sum((abs(line.value) if unsigned else line.value for line in parts), Decimal(0))
    label = tr(f"tax_figures.{key}")
    if len(parts) == 1:
        return parts[0].model_copy(update={"key": key, "label": label, "value": total})
    return Fact(key=key, label=label, value=total, formula=tr("tax_figures.sum_of_lines"), inputs=parts)


def _named(lines: Iterable[Fact], pattern: re.Pattern[str]) -> list[Fact]:
    return [line for line in lines if pattern.fullmatch(line.key)]


def _of_statement(statement: Statement, profile: Profile) -> Found:
    flows, balances = (*statement.income_lines, *statement.cost_lines), statement.balance_lines
    found: Found = {key: statement.values.get(key) for key in _AS_READ}
    found |= {key: _sum(key, _named(flows, name), unsigned=True) for key, name in names.EXPENSES.items()}
    found |= {key: _sum(key, _named(statement.income_lines, name)) for key, name in names.INCOME.items()}
    found |= {
        key: _sum(key, _named(balances, name), unsigned=key in ("allowance", "pension_assets"))
        for key, name in names.BALANCES.items()
    }
    found["fines_booked"] = _sum("fines_booked", _named(flows, names.FINES), unsigned=True)
    in_cost = _named(statement.cost_lines, names.EXPENSES["entertainment"])
    found["entertainment_in_cost"] = _sum("entertainment_in_cost", in_cost, unsigned=True)
    if mapped := statement.values.get("entertainment"):  # it also knows the spellings that a user has mapped
        within = {str(source) for source in mapped.sources()}
        apart = [line for line in in_cost if within.isdisjoint(map(str, line.sources()))]
        found["entertainment"] = _sum("entertainment", [mapped, *apart], unsigned=True)
    left_out = {normalise(name) for name in profile.related_party_accounts}
    if _named(balances, names.TRADE_RECEIVABLE_PARTS):
        left_out.add("매출채권")  # it is then their subtotal
    eligible = _named(balances, names.BALANCES["eligible_receivables"])
    found["eligible_receivables"] = _sum(
        "eligible_receivables", (line for line in eligible if line.key not in left_out)
    )
    if surplus := _named(balances, names.CAPITAL_SURPLUS):
        found["capital_reserve"] = _sum("capital_reserve", surplus[:1])
    found["loans"] = _loans(statement, profile)
    # Depreciation may hide in cost of sales, so its absence shows only where no cost lies unseen.
    sees_all_costs = statement.cost_lines or "cost_of_sales" not in statement.values
    is_itemised = "labour" in statement.values
    if is_itemised and sees_all_costs and not any(names.DEPRECIATION.fullmatch(line.key) for line in flows):
        found["no_depreciation"] = found["depreciable_assets"]
    return found


def _loans(statement: Statement, profile: Profile) -> Fact | None:
    """The accounts that the profile names or, where it names none, those that usually hold such loans."""
    if named := {normalise(name) for name in profile.related_party_accounts}:
        return _sum("loans", (line for line in statement.balance_lines if line.key in named))
    return statement.values.get("related_party_loans")


def _of_earlier_years(client: Client, opening: Statement | None) -> Iterator[tuple[str, Fact | None]]:
    if opening is None:
        return
    earlier = _of_statement(opening, client.profile)
    for key in _OPENING:
        yield f"opening_{key}", relabelled(earlier[key], "tax_figures.opening")
    for key in ("pretax_income", "income_tax", "net_income"):
        yield f"prior_{key}", relabelled(opening.values.get(key), "tax_figures.last_year")
    end = opening.period_start and opening.period_start - DAY
    before = next((s for s in client.statements if end and s.period_end == end), None)
    yield (
        "second_prior_net_income",
        relabelled(before.values.get("net_income") if before else None, "tax_figures.year_before"),
    )
    key = "equity_treasury_gains"  # 국고보조금 on a balance sheet is mostly a deduction from an asset
    now, then = (
        _sum(key, _named(s.balance_lines, names.EQUITY_INCOME[key])) for s in (client.current, opening)
    )
    if now and earlier["total_equity"] and (rise := now.value - (then.value if then else 0)) > 0:
        yield key, figure("rise", rise, now, then, what=now.label)


def _vat_owed(statement: Statement) -> Fact | None:
    owed = _sum("output_vat", _named(statement.balance_lines, names.OUTPUT_VAT))
    paid = _sum("input_vat", _named(statement.balance_lines, names.INPUT_VAT))
    return owed and figure("vat_owed", owed.value - (paid.value if paid else 0), owed, paid)
