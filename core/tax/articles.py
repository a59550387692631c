"""Every article that a tax result can cite."""

from core.findings import Article
from core.tax.parameters import Dated, parameters


def cited_articles() -> set[Article]:
    tables = (value for _, value in parameters() if isinstance(value, tuple))
    return {
        article for table in tables for entry in table if isinstance(entry, Dated) for article in entry.cited
    }
