"""Judges a finding of `jupan analyze --json` against a company's truth.

The cause is **found** only if the first item of the evidence singles it out, under no other account:

| The cause is | The item must give |
|---|---|
| A counterparty | That counterparty. The account alone is not enough |
| Three counterparties | One of them, and with the next two items all three, and nobody else |
| One month's payment | The account and the month, or what memos need |
| The subject of some memos | The account, a word peculiar to them, and 50% to 150% of their amount |
| A line of a statement | The account |

The cause is **false** if the finding has a `cause`, and that first item singles out a wrong counterparty,
account or month, or the `cause` itself names only innocent counterparties.
"""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

from benchmarks.companies import chart
from benchmarks.companies.cases import Company
from benchmarks.companies.planting import Truth

Json = dict[str, Any]
# What the first item does. A vague one points at nothing wrong, but stops short of the cause.
Lead = Literal["found", "vague", "wrong", "absent"]


@dataclass(frozen=True)
class Verdict:
    lead: Lead
    gives_cause: bool
    is_false: bool
    is_listed: bool  # the cause is somewhere in the evidence, first or not


def _plain(text: str | None) -> str:
    return re.sub(r"\(주\)|㈜|주식회사|\s", "", text or "")


def _month(item: Json) -> int | None:
    """From 3, "2025-03" or "2025-03-01"."""
    match = re.match(r"(?:\d{4}-)?(\d\d?)", str(item.get("month")))
    return int(match[1]) if match else None


@dataclass(frozen=True)
class Judge:
    truth: Truth
    accounts: frozenset[str]  # all that the books have
    parties: frozenset[str]

    @classmethod
    def of(cls, company: Company) -> "Judge":
        vouchers = (voucher for journal in company.journals.values() for voucher in journal.vouchers)
        accounts, _, parties = zip(*(line for voucher in vouchers for line in voucher.lines), strict=True)
        return cls(company.truth, frozenset(accounts), frozenset(parties) - {""})

    def verdict(self, finding: Json) -> Verdict:
        evidence, cause = finding.get("evidence") or [], finding.get("cause")
        lead = self._lead(evidence)
        blamed = self._parties_in(json.dumps(cause, ensure_ascii=False))
        is_wrong = lead == "wrong" or bool(blamed and blamed.isdisjoint(self.truth.parties))
        is_listed = any(self._lead(evidence[at:]) == "found" for at in range(len(evidence)))
        return Verdict(lead, cause is not None, cause is not None and is_wrong, is_listed)

    def _lead(self, evidence: list[Json]) -> Lead:
        if not evidence:
            return "absent"
        truth, first = self.truth, evidence[0]
        parties, account = self._parties_of(first), self._account_of(first)
        is_other_account = account is not None and account not in truth.accounts
        if not parties.isdisjoint(truth.parties):
            named = set().union(*(self._parties_of(item) for item in evidence[: truth.parties_needed]))
            is_whole = named <= set(truth.parties) and len(named) >= truth.parties_needed
            return "found" if is_whole and not is_other_account else "vague"
        is_other_month = not truth.parties and _month(first) not in (None, truth.month)
        if parties or is_other_account or is_other_month:
            return "wrong"
        is_within_reach = truth.has_cause and not truth.parties and account is not None
        return "found" if is_within_reach and self._goes_deep_enough(first) else "vague"

    def _goes_deep_enough(self, item: Json) -> bool:
        """For an item on the right account, where the cause is no counterparty."""
        truth = self.truth
        if truth.month is not None and _month(item) == truth.month:
            return True
        if not truth.words:
            return truth.month is None
        is_named = any(re.search(rf"(?<!\w){re.escape(word)}", item["text"]) for word in truth.words)
        return is_named and 0.5 <= abs(item.get("amount") or 0) / truth.amount <= 1.5

    def _parties_in(self, text: str | None) -> set[str]:
        plain = _plain(text)
        return {party for party in self.parties if _plain(party) in plain}

    def _parties_of(self, item: Json) -> set[str]:
        """Beside its own counterparty, an item's text may mention others for comparison."""
        own, mentioned = self._parties_in(item.get("counterparty")), self._parties_in(item["text"])
        culprits = set(self.truth.parties)
        return own | (mentioned & culprits) if own & culprits else own or mentioned

    def _account_of(self, item: Json) -> str | None:
        """None also for a heading such as 판매비와관리비, which singles out no account."""
        given = re.sub(r"[\d\s]|\(.*\)", "", item.get("account") or "")
        return next((account for account in self.accounts if chart.name(account) == given), None)
