"""The tax itself. The regime's bridge writes its working."""

import polars as pl

from core.base.facts import Fact
from core.base.findings import Finding
from core.base.text import Text
from core.books.groups import ASSETS
from core.rules.tax.books import Books, named
from core.rules.tax.corporate.reliefs import citing
from core.rules.tax.formulas import won
from core.rules.tax.reliefs import Combined
from core.rules.tax.working import Trial, Working, listed
from core.rules.taxpayer import SOLE_PROPRIETOR

PREPAID = named(r"선납세금|선납법인세|선급법인세")


def gather(books: Books) -> None:
    books.balance("prepaid_tax", PREPAID)
    books.pick("prepaid_tax", PREPAID, pl.col("debit") != 0, among=ASSETS, amount=pl.col("debit"))


def trials(work: Working) -> dict[str, Trial]:
    case = work.case
    return {
        "legal_form": Trial([SOLE_PROPRIETOR]),
        "year_end_month": Trial([case.booked_to.month] if case.is_part_year else []),
        "expected_profit": Trial([won(case.facts["pretax_income"])] if case.is_part_year else []),
        "prepaid_tax": Trial(is_always_asked=True),  # it moves what is left to pay, and not the year's tax
    }


def finding(work: Working) -> Finding | None:
    run, shown = work.run, work.shown
    if not (run.bridge and run.taken and (tax := won(shown["tax"]))):
        return None
    spoken = {name: shown[name] for name in ("tax", "tax_base", "local_tax", "total")}
    facts, amounts = list(spoken.values()), {name: fact.spoken for name, fact in spoken.items()}
    sentences = [work.say("message", **amounts)]
    taken = {key: _taken(work, run.taken, key) for key, amount in run.taken.taken.items() if amount}
    if taken:
        sentences.append(work.say("reliefs_deducted", reliefs=listed(taken.values())))
        facts += [run.results["reliefs"].figures["taken"], *(fact for _, fact in taken.values())]
    if run.bridge.expected_tax != tax + won(shown["local_tax"]):
        sentences.append(work.say("message_total", **amounts))
    if run.bridge.projection:
        sentences.append(work.say("message_projected"))
    warning, articles = citing(work, list(taken))
    return work.finding("info", [*sentences, *warning], facts, tax, [*work.articles, *articles])


def _taken(work: Working, combined: Combined, key: str) -> tuple[Text, Fact]:
    """A relief's title, and as much of it as is deducted."""
    title, whole = work.run.results[key].title, work.run.reliefs[key].fact
    if combined.taken[key] < won(whole):
        return title, work.figure("part_taken", lambda: combined.taken[key], relief=title)
    return title, whole
