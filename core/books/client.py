"""Choosing what to analyse from all that was read."""

import hashlib
from datetime import date
from typing import TYPE_CHECKING

from core.books.filings.companies import listed, stock_code
from core.books.identity import company_key
from core.books.periods import years_before
from core.books.profile import Profile
from core.books.statements import Statement
from core.frozen import Frozen
from core.notices import JupanError, Notice, notice

if TYPE_CHECKING:
    from core.books.loading import Books


def client_id(name: str | None) -> str | None:
    """None for a client without a name: two of those must never share memory."""
    return hashlib.sha256(company_key(name).encode()).hexdigest()[:16] if name else None


class Client(Frozen):
    name: str | None
    profile: Profile
    statements: tuple[Statement, ...]  # the period under review first, then the earlier ones
    own_id: str | None = None  # where its name does not tell it from another client

    @property
    def id(self) -> str | None:
        return self.own_id or client_id(self.name)

    @property
    def current(self) -> Statement:
        return self.statements[0]

    @property
    def prior(self) -> Statement | None:
        """The same period a year before, if it was read."""
        end = self.current.period_end
        for statement in self.statements[1:]:
            if (
                statement.period_end == years_before(end, 1)
                if end
                else statement.rank == self.current.rank + 1
            ):
                return statement
        return None


def choose_client(books: "Books", company: str | None, year: int | None) -> tuple[Client, list[Notice]]:
    """The newest period, from the separate statements where both scopes are present."""
    if not books.statements:
        raise JupanError("books.nothing_usable")
    statements = _of_company(books.statements, company)
    notices = []
    if year is not None and not any(s.period_end for s in statements):
        statements = [_in_calendar_year(s, year - s.rank) for s in statements]
        notices.append(notice("info", "books.year_given", year=year))
    candidates = [s for s in statements if year is None or (s.period_end and s.period_end.year == year)]
    if not candidates:
        years = sorted({s.period_end.year for s in statements if s.period_end})
        raise JupanError("books.no_such_year", year=year or "", years=", ".join(map(str, years)))

    current = candidates[0]
    same_set = [s for s in statements if (s.scope, s.currency) == (current.scope, current.currency)]
    if current.scope == "consolidated":
        notices.append(notice("info", "books.consolidated_only"))
    named = books.profile.name
    if named and current.company and company_key(named) != company_key(current.company):
        notices.append(notice("warning", "books.other_profile", profile=named, company=current.company))
    client = Client(
        name=current.company or named or company,
        profile=books.profile,
        statements=tuple(same_set[same_set.index(current) :]),
    )
    return client, notices


def _of_company(statements: list[Statement], company: str | None) -> list[Statement]:
    names = {company_key(s.company): s.company for s in statements if s.company}
    offered = listed(list(names.values()), dict.fromkeys(names.values(), ""))
    if company and names and not (len(names) == 1 and stock_code(company)):  # a bulk file has chosen by it
        wanted = company_key(company)
        keys = [wanted] if wanted in names else [key for key in names if wanted and wanted in key]
        if len(keys) != 1:
            raise JupanError("books.no_such_company", company=company, companies=offered)
        return [s for s in statements if s.company and company_key(s.company) == keys[0]]
    if len(names) > 1:
        raise JupanError("books.several_companies", companies=offered)
    return statements


def _in_calendar_year(statement: Statement, year: int) -> Statement:
    return statement.model_copy(
        update={"period_start": date(year, 1, 1), "period_end": date(year, 12, 31), "rank": 0}
    )
