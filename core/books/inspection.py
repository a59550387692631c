"""What was read, as JSON."""

from typing import Any

from core.books.accounts import accounts
from core.books.loading import Books
from core.books.statements import Statement
from core.notices import notices_json
from core.text import Language


def books_json(books: Books, language: Language) -> dict[str, Any]:
    return {
        "statements": [statement_json(statement) for statement in books.statements],
        "ledgers": [],
        "notices": notices_json(books.notices, language),
    }


def statement_json(statement: Statement) -> dict[str, Any]:
    facts = {key: statement.values[key] for key in accounts() if key in statement.values}
    return {
        "company": statement.company,
        "scope": statement.scope,
        "period_start": statement.period_start and statement.period_start.isoformat(),
        "period_end": statement.period_end and statement.period_end.isoformat(),
        "currency": statement.currency,
        "values": {key: fact.number for key, fact in facts.items()},
        "sources": {key: [str(source) for source in fact.sources()] for key, fact in facts.items()},
    }
