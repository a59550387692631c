"""가지급금 and 가수금, and whose they are. A line that names nobody stays unassigned."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from core.books.accounts import normalise
from core.books.groups import ASSETS, LIABILITIES, LedgerAccount
from core.books.ledger import Ledger, squeezed
from core.books.profile import Profile
from core.rules.ledger.tracing import NET

UNASSIGNED = ""

_INSIDER = r"(대표|임원|주주|주임종|임직원|특수관계|관계회사|관계사)"
_ADVANCE = re.compile(rf"가지급|{_INSIDER}.*(대여|채권)|대여금.*{_INSIDER}")
_RECEIVED = re.compile(
    rf"가수금|{_INSIDER}.*(차입|채무)|차입금.*{_INSIDER}|suspensereceipts|dueto(officers|related)"
)
# The bank that moved the money is often filled in as the counterparty of every line of a voucher.
_BANK = r"(?i)은행|뱅크|농협|수협|신협|새마을금고|우체국|bank"


@dataclass(frozen=True)
class RelatedAccounts:
    advances: tuple[int, ...]  # what people owe the company: 가지급금, 주임종단기채권…
    received: tuple[int, ...]  # what it owes them: 가수금, 주임종단기차입금…

    @property
    def all(self) -> tuple[int, ...]:
        return self.advances + self.received


@dataclass(frozen=True)
class Clue:
    text: str
    person: str
    count: int
    amount: int


def related_party_accounts(ledger: Ledger, profile: Profile) -> RelatedAccounts:
    """The accounts of related people: those known by name, and those that the profile lists."""
    listed = {_bare(name) for name in profile.related_party_accounts} - {""}

    def is_listed(account: LedgerAccount) -> bool:
        return bool(listed & {account.plain_name, *map(_bare, (account.name, account.code, account.title))})

    accounts = [account for account in ledger.accounts if not account.is_contra]
    return RelatedAccounts(
        advances=tuple(
            a.number
            for a in accounts
            if a.group in ASSETS
            and (a.key == "related_party_loans" or _ADVANCE.search(a.plain_name) or is_listed(a))
        ),
        received=tuple(
            a.number
            for a in accounts
            if a.group in LIABILITIES and (_RECEIVED.search(a.plain_name) or is_listed(a))
        ),
    )


def assign_people(ledger: Ledger, profile: Profile) -> pl.DataFrame:
    """The lines of the related-party accounts, whatever their date, in order of date. Added to each:

    `person`, or `UNASSIGNED`; `is_advance`, false for 가수금; `net`, by which the person's debt rises; and
    `clue`, the counterparty, memo or account name by which the profile can assign it.

    A line belongs to its counterparty, unless that is a bank, and the profile may say who that is. Any other
    belongs to the one person whom its memo names, or else its account.
    """
    accounts = related_party_accounts(ledger, profile)
    lines = ledger.lines.filter(pl.col("account").is_in(accounts.all))
    names = {number: ledger.accounts[number].name for number in accounts.all}
    lines = lines.with_columns(
        named=pl.when(pl.col("party") != "", ~pl.col("party").str.contains(_BANK)).then("party"),
        account_name=pl.col("account").replace_strict(names, default="", return_dtype=pl.String),
    )
    owners = {_squeeze(party): party for party in lines["named"].drop_nulls().unique(maintain_order=True)}
    owners |= {_squeeze(word): name for name, words in profile.people.items() for word in (name, *words)}
    words = {word: name for word, name in owners.items() if word and not word.isdigit()}
    return (
        lines.with_columns(
            person=pl.coalesce(
                squeezed(pl.col("named")).replace_strict(owners, default=None, return_dtype=pl.String),
                _only_one_named(squeezed(pl.col("memo")), words),
                _only_one_named(squeezed(pl.col("account_name")), words),
                pl.lit(UNASSIGNED),
            ),
            clue=pl.coalesce("named", pl.when(pl.col("memo") != "").then("memo"), "account_name"),
            is_advance=pl.col("account").is_in(accounts.advances),
            net=NET,
        )
        .drop("named", "account_name")
        .sort("date", "line")
    )


def clues(ledger: Ledger, profile: Profile) -> list[Clue]:
    """The counterparties and memos that can be given to a person: the unassigned first, then by size."""
    groups = (
        assign_people(ledger, profile)
        .group_by("clue", "person")
        .agg(count=pl.len(), amount=pl.col("net").abs().sum())
        .sort(pl.col("person") != UNASSIGNED, -pl.col("amount"), "clue")
    )
    return [Clue(*row) for row in groups.iter_rows()]


def reassigned(profile: Profile, changes: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """The profile's `people`, once each clue is given to its person, or taken back with `UNASSIGNED`."""
    moved = set(map(_squeeze, changes))
    people = {name: [w for w in words if _squeeze(w) not in moved] for name, words in profile.people.items()}
    for clue, person in changes.items():
        if person != UNASSIGNED:
            people.setdefault(person, []).append(clue)
    return {name: tuple(words) for name, words in people.items() if words or profile.people.get(name) == ()}


def _only_one_named(memo: pl.Expr, owners: dict[str, str]) -> pl.Expr:
    """The one person whom the text names. The longest word wins, so 대표이사 배우자 is not 대표이사."""
    if not owners:
        return pl.lit(None, pl.String)
    found = memo.str.extract_many(sorted(owners, key=len, reverse=True), leftmost=True)
    names = found.list.eval(pl.element().replace_strict(owners, return_dtype=pl.String)).list.unique()
    return pl.when(names.list.len() == 1).then(names.list.first())


def _bare(name: str) -> str:
    return name.strip().lstrip("0") if name.strip().isdigit() else normalise(name)


def _squeeze(word: str) -> str:
    return "".join(word.lower().split())
