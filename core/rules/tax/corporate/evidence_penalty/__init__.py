"""적격증빙 가산세: the penalty on purchases for which there is no card slip, invoice or cash receipt."""

from decimal import Decimal

import polars as pl

from core.rules.ledger.tracing import NET
from core.rules.tax.books import Books, named
from core.rules.tax.corporate.sme import is_sme
from core.rules.tax.entries import Entries, words
from core.rules.tax.formulas import exact, percent, won
from core.rules.tax.law import Parameters
from core.rules.tax.results import TaxResult
from core.rules.tax.vat.vat_returns import INPUT_VAT
from core.rules.tax.working import Trial, Working, up_to

PURCHASES = named(
    r"수선비|(?:사무용?)?소모품비|사무용품비|운반비|포장비|광고선전비|복리후생비|외주(?:가공|용역)?비|지급수수료"
    r"|수수료비용|도서인쇄비|차량유지비|여비교통비|회의비|잡비"
)
CONDOLENCE = r"경조|축의|조의|부의|결혼|장례"
_EXEMPT = (
    r"택시|항공|철도|KTX|SRT|기차|통행료|톨게이트|하이패스|은행|송금|일비|일당|해외"
    rf"|과태료|범칙금|{CONDOLENCE}"
)


class Law(Parameters):
    rate: Decimal
    above: int
    sme_cap: int
    other_cap: int


def paid_in_cash(entries: Entries) -> pl.Expr:
    """Whether a line's voucher pays out cash, and claims no input VAT."""
    cash = entries.with_any(entries.accounts(named(r"현금|소액현금")), pl.col("credit") > 0)
    return cash & ~entries.with_any(entries.accounts(INPUT_VAT))


def gather(books: Books) -> None:
    if entries := books.entries:
        is_large = Law.of(entries.year).above < NET
        books.pick(
            "cash_purchases", PURCHASES, paid_in_cash(entries), is_large, ~words().str.contains(_EXEMPT)
        )


def review(work: Working) -> TaxResult | None:
    law = Law.of(work.case.year)
    cap = law.sme_cap if is_sme(work.case) else law.other_cap
    given = work.given("purchases_without_evidence")
    purchases = given or work.read("cash_purchases")
    if not exact(purchases):
        return None
    name = "penalty" if given else "at_most"
    penalty = work.step(
        name, lambda: min(int(exact(purchases) * law.rate), cap), rate=percent(law.rate), cap=f"{cap:,}"
    )
    work.confirm("exemptions")
    if given is None:
        return work.lacking("purchases_without_evidence")
    work.penalise(penalty)
    return work.done()


def trials(work: Working) -> dict[str, Trial]:
    return {"purchases_without_evidence": up_to(won(work.case.facts.get("cash_purchases")))}
