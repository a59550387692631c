"""Joining a year's exports into one table of lines, in which what several of them hold stands once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from core.base.notices import Notice, notice
from core.base.period import Period
from core.books.gaps import Break
from core.books.groups import EXPENSES, INCOME, LedgerAccount
from core.books.ledger import Origin
from core.importers.journals.answers import Answers
from core.importers.journals.comparing import Comparison, compare, difference_notices
from core.importers.journals.exports import Export
from core.importers.journals.journal import NET, Journal


@dataclass
class Joined:
    entries: pl.DataFrame
    used: list[Export]  # those that gave lines
    agreeing: list[Export] = field(default_factory=list)  # those that gave none, and may give openings
    added: list[Export] = field(default_factory=list)  # other books of the client, with openings of their own
    breaks: list[Break] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def journals(self) -> list[Journal]:
        return [journal for export in self.used for journal in export.journals]


class Joiner:
    def __init__(
        self, year: Period, accounts: Sequence[LedgerAccount], origins: Sequence[Origin], answers: Answers
    ) -> None:
        self._year, self._accounts, self._origins, self._answers = year, accounts, origins, answers

    def join(self, exports: Sequence[Export]) -> Joined:
        """Joins in order of trust: said to be newer, ties out, a journal before a 계정별원장, longer."""

        def rank(export: Export) -> tuple[bool, int, bool, bool, int]:
            replaced = sum(self._answers.replaces(other.files, export.files) for other in exports)
            is_loose = export.journals[0].is_by_account
            return self._is_partial(export), replaced, not export.is_sound, is_loose, -len(export.entries)

        booked = self._with_parts_united([export for export in exports if not export.entries.is_empty()])
        first, *others = sorted(booked, key=rank)
        joined = Joined(first.entries, [first], [export for export in exports if export.entries.is_empty()])
        for export in others:
            if strangers := self._add(export, joined):
                joined = self.join([other for other in exports if not other.files & strangers])
                files = ", ".join(sorted(strangers))
                joined.notices.append(notice("error", "ledger.stranger", file=files, other=export.place))
                break
        return joined

    def _is_partial(self, export: Export) -> bool:
        """Whether the export holds only some accounts, as a 거래처원장 does."""
        used = export.entries["account"].unique()
        kinds = {self._accounts[number].group in INCOME + EXPENSES for number in used}
        return not export.is_balanced and len(kinds) < 2

    def _with_parts_united(self, exports: list[Export]) -> list[Export]:
        """A 계정별원장 may come in several files, each with accounts of its own."""
        united: list[Export] = []
        for export in exports:
            own = export.entries["account"].unique().implode()
            for index, other in enumerate(united if not export.is_balanced else ()):
                if not other.is_balanced and not other.entries["account"].is_in(own).any():
                    united[index] = replace(
                        other,
                        journals=(*other.journals, *export.journals),
                        entries=pl.concat([other.entries, export.entries]),
                        forward=pl.concat([other.forward, export.forward]),
                        imbalance=other.imbalance + export.imbalance,
                    )
                    break
            else:
                united.append(export)
        return united

    def _add(self, export: Export, joined: Joined) -> set[str]:
        """Joins one more export. Returns the files joined so far if they prove to be another company's."""
        found = compare(joined.entries, export.entries, self._accounts)
        met = _overlapping(joined.used, export)
        is_only_unsound = not export.is_sound and all(other.is_sound for other in met)
        if found.verdict == "apart" and _open_differently(export, met):
            found = replace(found, verdict="rival")
        files = {file for other in met for file in other.files}
        places = {"file": export.place, "other": ", ".join(other.place for other in met)}
        beyond = ~found.covered & ~found.repeated & (found.verdict != "rival")
        if self._answers.adds_to(export.files, files):
            joined.added.append(export)
            self._take(export, ~found.repeated | (found.verdict == "rival"), joined)
        elif found.verdict in ("differs", "rival") and self._answers.replaces(files, export.files):
            joined.notices.append(notice("info", "ledger.replaced", **places))
            self._take(export, beyond, joined)
        elif is_only_unsound and self._is_spare(export, found, joined):
            if found.verdict != "same" or export.breaks:
                joined.notices += [notice("warning", "ledger.left_out", **places), *self._differences(found)]
            is_within = export.entries["date"].is_between(self._year.start, self._year.end)
            self._take(export, beyond & is_within & (not self._is_partial(export)), joined)
        elif found.verdict in ("differs", "rival"):
            self._answers.ask(export.files, files, may_add=found.verdict == "rival")
            is_named = any(other.is_named for other in met)
            if found.verdict == "rival" and export.is_named != is_named:
                joined.notices += [notice("error", "ledger.stranger", **places)] * is_named
                return set() if is_named else files
            of_versions = "sheets_differ" if files <= export.files else "versions"
            question = "rivals" if found.verdict == "rival" else of_versions
            joined.breaks.append(Break("undecided", notice("error", f"ledger.gap_{question}", **places)))
            joined.notices += self._differences(found)
            self._take(export, beyond, joined)
        else:
            count = int(found.repeated.sum())
            joined.notices += [notice("info", "ledger.overlap", count=count, **places)] * bool(count)
            self._take(export, ~found.repeated, joined)
        return set()

    def _differences(self, found: Comparison) -> list[Notice]:
        return difference_notices(found, self._accounts, self._origins) if found.verdict == "differs" else []

    def _is_spare(self, export: Export, found: Comparison, joined: Joined) -> bool:
        """Whether an export that does not tie out adds nothing to those that do."""
        if self._is_partial(export):
            return not all(map(self._is_partial, joined.used))
        if found.verdict == "same":
            return found.only_new.is_empty()
        return found.verdict != "apart" or (export.journals[0].is_by_account and bool(found.covered.all()))

    def _take(self, export: Export, wanted: pl.Series, joined: Joined) -> None:
        new = export.entries.filter(wanted)
        if new.select((NET != 0).any()).item():
            joined.entries = pl.concat([joined.entries, new])
            joined.used.append(export)
        elif not export.breaks:
            joined.agreeing.append(export)


def _overlapping(others: list[Export], export: Export) -> list[Export]:
    """The exports with entries in this one's days, or all of them if none has."""
    days = export.entries["date"]
    is_near = pl.col("date").is_between(days.min(), days.max())
    return [other for other in others if other.entries.select(is_near.any()).item()] or others


def _open_differently(export: Export, others: Sequence[Export]) -> bool:
    """Whether they bring different opening balances into one day, as separate books would."""

    def openings(lines: pl.DataFrame) -> dict[object, int]:
        return dict(lines.filter(kind="opening").group_by("date").agg(NET.abs().sum()).rows())

    own = openings(export.forward) if export.is_balanced else {}
    theirs = [openings(other.forward) for other in others if other.is_balanced]
    return any(own.get(day, size) != size for found in theirs for day, size in found.items())
