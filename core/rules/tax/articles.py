"""Every article that a tax result can cite."""

from core.base.findings import Article
from core.rules.tax.parameters import parameters


def cited_articles() -> set[Article]:
    return {
        Article(law=law, article=article)
        for entries in parameters().entries.values()
        for entry in entries
        for law, article in entry.get("articles", ())
    }
