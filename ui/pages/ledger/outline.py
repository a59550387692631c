"""A ledger audit as the tree that the page shows."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.base.facts import Lines, spoken_money
from core.base.text import Text, join, tr, verbatim
from core.rules.ledger.results import Flag, LedgerAudit, LedgerTest, lines_of, party_name, person_name

_NO_LINES = Lines(numbers=())


@dataclass(frozen=True)
class Entry:
    key: str  # the same for the same entry when the tree is built again
    title: Text
    amount: int | None = None
    about: tuple[Text, ...] = ()
    notes: tuple[Text, ...] = ()
    lines: Lines = _NO_LINES
    children: tuple["Entry", ...] = ()
    severity: str = ""

    @property
    def all_lines(self) -> list[Lines]:
        """The entry's own lines or, for a heading, those of everything under it."""
        return [child.lines for child in self.children] or [self.lines]


def outline(audit: LedgerAudit) -> list[Entry]:
    groups = {
        "breakdowns": [entry for entry in _breakdowns(audit) if entry.children],
        "clear": [_test(test) for test in audit.tests if test.status == "clear"],
        "skipped": [_test(test) for test in audit.tests if test.status == "skipped"],
    }
    return [
        *map(_test, audit.flagged),
        *(
            Entry(name, _counted(tr(f"ledger_page.{name}"), len(each)), children=tuple(each))
            for name, each in groups.items()
            if each
        ),
        Entry("all_lines", tr("ledger_page.all_lines"), notes=(audit.limits_in_words,), lines=Lines()),
    ]


def is_truncated(test: LedgerTest) -> bool:
    return test.flag_count > len(test.flags) or any(
        flag.lines.numbers is not None and flag.count > len(flag.lines.numbers) for flag in test.flags
    )


def _counted(title: Text, count: int) -> Text:
    return tr("ledger_page.test_with_count", title=title, count=f"{count:,}")


def _test(test: LedgerTest) -> Entry:
    if not test.flags:
        about = (tr("ledger_page.skipped_because", reason=test.skipped.reason),) if test.skipped else ()
        return Entry(test.rule, test.title, about=(test.method, *about), notes=test.notes)
    notes = (
        tr("ledger_page.ask", question=test.declared.say("question")),
        *test.notes,
        *([tr("ledger_page.truncated")] if is_truncated(test) else []),
    )
    return Entry(
        test.rule,
        _counted(test.title, test.flag_count),
        test.amount,
        about=(test.method,),
        notes=notes,
        children=tuple(_flag(test, flag, notes) for flag in test.flags),
        severity=test.severity,
    )


def _flag(test: LedgerTest, flag: Flag, notes: tuple[Text, ...]) -> Entry:
    about = [flag.detail, tr("ledger_page.signals", signals=flag.signals_in_words)]
    if flag.invoices:
        about.append(tr("ledger_page.invoices", cells=", ".join(map(str, flag.invoices))))
    return Entry(
        f"{test.rule}/{flag.label.en}", flag.label, int(flag.amount.value), tuple(about), notes, flag.lines
    )


def _breakdowns(audit: LedgerAudit) -> Iterator[Entry]:
    parts = {
        "dues": _dues(audit),
        "people": _people(audit),
        "customers": _customers(audit),
        "ageing": _ageing(audit),
    }
    for name, entries in parts.items():
        yield Entry(f"breakdown/{name}", tr(f"ledger_page.{name}"), children=tuple(entries))


def _dues(audit: LedgerAudit) -> Iterator[Entry]:
    for item in audit.dues.items:
        fact = item.amount
        title = join([tr(f"audit.treatment_{item.treatment}"), fact.label], " · ")
        yield Entry(
            f"dues/{title.en}",
            title,
            int(fact.value),
            (verbatim(", ".join(item.memos)),),
            lines=lines_of(fact),
        )


def _people(audit: LedgerAudit) -> Iterator[Entry]:
    for each in audit.people:
        title = join(
            [person_name(each.person), tr("audit.advance" if each.is_advance else "audit.received")], " · "
        )
        about = (
            []
            if each.opening is None
            else [tr("ledger_page.person_opening", opening=spoken_money(each.opening))]
        )
        about.append(
            tr(
                "ledger_page.person_moves",
                increase=spoken_money(each.increase),
                decrease=spoken_money(each.decrease),
            )
        )
        yield Entry(f"people/{title.en}", title, each.closing, (join(about, " "),), lines=each.lines)


def _customers(audit: LedgerAudit) -> Iterator[Entry]:
    for each in audit.customers:
        about = (tr("audit.share_of_sales", share=each.share.spoken),)
        yield Entry(
            f"customers/{each.name}",
            party_name(each.name),
            int(each.sales.value),
            about,
            lines=lines_of(each.sales),
        )


def _ageing(audit: LedgerAudit) -> Iterator[Entry]:
    for row in audit.ageing:
        bands = (
            join([tr(f"audit.band_{band}"), spoken_money(amount)], ": ")
            for band, amount in row.bands.items()
            if amount
        )
        title = party_name(row.party) if row.party else tr("ledger_page.others")
        yield Entry(f"ageing/{row.party}", title, row.balance, (join(bands, " · "),), lines=row.lines)
