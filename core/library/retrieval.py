"""What a run takes from the library. The search is imported only where there is a library to search."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from core.base.findings import Finding
from core.base.paths import DataFolder
from core.base.period import Period, start_of
from core.books.client import Client
from core.library.texts import LIBRARY_FILE
from core.review.passages import Quote
from core.rules.taxpayer import taxpayer_of

if TYPE_CHECKING:
    from core.library.quoting import Quoter


def has_library(folder: DataFolder) -> bool:
    return (folder.library / LIBRARY_FILE).exists()


def quotes_for(
    folder: DataFolder, findings: Sequence[Finding], client: Client | None
) -> dict[str, list[Quote]]:
    """The quotes for each finding, by rule. Raises `JupanError` if the library cannot be read."""
    if not has_library(folder):
        return without_texts(findings)
    with quoter(folder, findings, client) as quoting:
        return {finding.rule: quoting.quotes_for(finding) for finding in findings}


def without_texts(findings: Sequence[Finding]) -> dict[str, list[Quote]]:
    return {
        finding.rule: [
            Quote(origin="rule", law=article.law, article=article.article, availability="law_missing")
            for article in dict.fromkeys(finding.articles)
        ]
        for finding in findings
    }


@contextmanager
def quoter(folder: DataFolder, findings: Sequence[Finding], client: Client | None) -> Iterator["Quoter"]:
    from core.library.library import library_in
    from core.library.quoting import Quoter

    period = None
    if client and (end := client.current.period_end):
        period = Period(start=client.current.period_start or start_of(end, 12), end=end)
    with library_in(folder).searching_for(client.id if client else None) as searcher:
        yield Quoter(searcher, findings, period, taxpayer_of(client.profile) if client else "company")
