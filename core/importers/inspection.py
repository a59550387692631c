"""What was read, as JSON."""

from dataclasses import asdict
from datetime import date
from typing import TYPE_CHECKING, Any

from core.base.notices import notices_json
from core.base.text import Language
from core.books.accounts import accounts
from core.books.statements import Statement
from core.importers.summary import FileSummary

if TYPE_CHECKING:
    from core.importers.loading import Books


def books_json(books: "Books", language: Language) -> dict[str, Any]:
    return {
        "statements": [statement_json(statement) for statement in books.statements],
        "ledgers": [{"file": file.name, **asdict(file.totals)} for file in books.files if file.totals],
        "files": [_file_json(file) for file in books.files],
        "accounts": [
            {"account": row.title, "amount": row.amount, "mapped_to": row.target, "by": row.basis}
            | (asdict(row.trial) if row.trial else {})
            for row in books.accounts
        ],
        "notices": notices_json(books.notices, language),
    }


def statement_json(statement: Statement) -> dict[str, Any]:
    facts = {key: statement.values[key] for key in accounts() if key in statement.values}
    return {
        "company": statement.company,
        "scope": statement.scope,
        "period_start": _day(statement.period_start),
        "period_end": _day(statement.period_end),
        "currency": statement.currency,
        "values": {key: fact.number for key, fact in facts.items()},
        "sources": {key: list(dict.fromkeys(map(str, fact.sources()))) for key, fact in facts.items()},
        "derived": list(statement.derived),
        "incomplete": statement.is_incomplete,
        "monthly": {
            f"{month:%Y-%m}": {key: fact.number for key, fact in figures.items()}
            for month, figures in statement.monthly.items()
        },
    }


def _file_json(file: FileSummary) -> dict[str, Any]:
    return {
        "file": file.name,
        "kinds": [kind.partition(".kind_")[2] for kind in file.kinds],
        "company": file.company,
        "period_start": _day(file.period_start),
        "period_end": _day(file.period_end),
        "unit": file.unit and file.unit.scale,
        "currency": file.unit and file.unit.currency,
        "disagrees_with": list(file.rivals),
    }


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None
