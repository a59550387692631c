"""The articles that the ledger tests cite."""

from core.base.findings import Article

CORPORATE_DUES = Article(law="법인세법", article="제21조")
CORPORATE_PRIVATE = Article(law="법인세법", article="제27조")
PERSONAL_EXPENSES = Article(law="소득세법", article="제33조")  # fines and household spending alike
RELATED_LOANS = Article(law="법인세법", article="제52조")
INVOICE_PENALTIES = Article(law="부가가치세법", article="제60조")


def cited_articles() -> tuple[Article, ...]:
    return (CORPORATE_DUES, CORPORATE_PRIVATE, PERSONAL_EXPENSES, RELATED_LOANS, INVOICE_PENALTIES)
