"""Choosing a year's opening balances among the files that give them, and proving one against another."""

from dataclasses import replace
from datetime import date

import polars as pl

from core.base.notices import notice
from core.base.period import DAY
from core.books.gaps import Gap
from core.importers.journals.carried import opening_lines
from core.importers.journals.comparing import are_strangers
from core.importers.journals.gate import Verdict
from core.importers.journals.joining import Joined
from core.importers.journals.journal import NET
from core.importers.journals.openings import OpeningBooks, Openings
from core.importers.journals.settling import Settled
from core.importers.journals.surroundings import BookedYear, Surroundings


class OpeningChoice:
    def __init__(self, start: date, around: Surroundings, joined: Joined, verdict: Verdict) -> None:
        self._start, self._around, self._joined, self._verdict = start, around, joined, verdict
        self._books = OpeningBooks(around.accounts, around.earnings, around.origins, start)

    def choose(
        self, booked: pl.DataFrame, earlier: BookedYear | None, closing: Settled | None
    ) -> Openings | None:
        """The first openings that balance, in the order of `Basis`. `closing` is the year's trial balance."""
        found = [*self._own(booked["date"].sort()[0]), *self._listed(earlier), *self._carried(earlier)]
        if closing and closing.has_capital and not any(openings.is_balanced for openings in found):
            derived = self._books.derived(closing, booked.filter(pl.col("role").is_in(["entry", "transfer"])))
            is_first_year = derived.lines.select(NET.abs().sum()).item() <= derived.tolerance
            found += [] if is_first_year else [derived]
        if not found:
            return None

        def rank(one: Openings) -> tuple[bool, bool]:
            is_older = any(self._around.answers.replaces(other.files, one.files) for other in found)
            return not one.is_balanced, is_older

        kept, *others = sorted(found, key=rank)
        self._tell(kept)
        for other in others:
            self._prove(kept, other)
        return self._books.by_party(kept, self._by_party())

    def _own(self, first_entry: date) -> list[Openings]:
        joined = self._joined
        found: list[Openings] = []
        for export in (*joined.used, *joined.agreeing):
            lines = opening_lines(export, self._start, first_entry, self._around.accounts)
            lines = export.entries.filter(role="opening") if lines.is_empty() else lines
            own = self._books.own(lines, export.place, export.files, export.scale)
            if lines.is_empty() or not (export in joined.used or export.is_balanced or own.is_balanced):
                continue
            if found and self._adds_to(found[0], own, is_added=export in joined.added):
                both = pl.concat([found[0].lines, own.lines])
                found[0] = replace(found[0], lines=both, files=found[0].files | own.files)
            else:
                found.append(own)
        return found

    def _adds_to(self, first: Openings, other: Openings, *, is_added: bool) -> bool:
        """Whether two sets of openings are summed: a branch's, or a separate file's other accounts."""
        is_apart = not first.lines["account"].is_in(other.lines["account"].implode()).any()
        is_part = is_apart and not first.is_balanced and not other.is_balanced
        return is_part or (is_added and self._books.disagree(first, other))

    def _listed(self, earlier: BookedYear | None) -> list[Openings]:
        around, found = self._around, []
        for settled in (*around.tables, *around.sheets):
            end = settled.table.captions.end
            has_movements = any(row.debit and row.credit for row in settled.rows)
            is_undated = end is None and not (settled.has_results or has_movements or earlier)
            is_of_the_eve = end in (self._start - DAY, self._start)
            if not settled.breaks and settled.has_capital and (is_of_the_eve or is_undated):
                found.append(self._books.listed(settled, "listed" if settled in around.tables else "printed"))
                around.opening_tables += [] if settled.has_results else [settled]
        return found

    def _carried(self, earlier: BookedYear | None) -> list[Openings]:
        if not earlier or earlier.booked.end != self._start - DAY or earlier.verdict.gaps:
            return []
        if are_strangers(earlier.booked.lines, self._joined.entries, self._around.accounts):
            places = {"file": self._verdict.place, "other": earlier.verdict.place}
            self._verdict.remarks.append(notice("warning", "ledger.other_parties", **places))
            return []
        return [self._books.carried(earlier.booked)]

    def _tell(self, kept: Openings) -> None:
        if key := {"listed": "ledger.used_as_openings", "derived": "ledger.openings_derived"}.get(kept.basis):
            self._verdict.remarks.append(notice("info", key, place=kept.place, day=str(self._start)))
        if not kept.is_balanced:
            gap: Gap = "opening_equity" if self._books.is_out_in_equity(kept) else "openings"
            reason = notice(
                "warning", f"ledger.gap_{gap}_untied", place=kept.place, difference=abs(kept.imbalance)
            )
            self._verdict.add({gap: reason})

    def _prove(self, kept: Openings, other: Openings) -> None:
        answers, verdict = self._around.answers, self._verdict
        disagree = kept.is_balanced and other.is_balanced and self._books.disagree(kept, other)
        if answers.replaces(kept.files, other.files):
            self._around.outdated |= other.files if disagree and other.basis != "own" else set()
            return
        is_printed = "printed" in (kept.basis, other.basis)  # its lines are named and netted in its own way
        if disagree or not is_printed:
            verdict.remarks += self._books.differences(kept, other, of_all=disagree and not is_printed)
        # A printed statement wins over the ledger of its own year, which is told there.
        if disagree and kept.basis != "printed" and not verdict.is_vouched_for:
            answers.ask(kept.files, other.files)
            question = notice("error", "ledger.gap_openings_differ", file=kept.place, other=other.place)
            verdict.add({"openings": question})

    def _by_party(self) -> list[pl.DataFrame]:
        listed = [
            self._books.of_parties(number, balances.openings)
            for number, balances in self._around.parties
            if balances.captions.start in (None, self._start)
        ]
        forward = (export.forward.filter(date=self._start) for export in self._joined.agreeing)
        return [*listed, *(self._books.own(lines, "", (), 1).lines for lines in forward if len(lines))]
