"""The ratios over the years, the DuPont breakdown and the comparison with the industry."""

from collections.abc import Iterable, Iterator

from core.books.client import Client
from core.report.document import Block, Cell, Heading, Items, Paragraph, Row, Table
from core.signals.industry import IndustryComparison
from core.signals.ratios import BY_CATEGORY
from core.signals.trends import RatioRow, RatioValue, analyse_ratios
from core.text import Language, Text, tr


def ratio_section(client: Client, industry: IndustryComparison | None, language: Language) -> Iterator[Block]:
    analysis = analyse_ratios(client)
    if all(row.is_empty for row in analysis.rows):
        return
    yield Heading(text=_say("title", language))
    for category in BY_CATEGORY:
        if rows := [row for row in analysis.rows if row.category == category and not row.is_empty]:
            yield Heading(text=_say(f"category_{category}", language), level=3)
            yield _table(analysis.periods, rows, language)
    yield from _notes(analysis.notes, language)
    if all(row.run for row in analysis.dupont.rows):
        yield Heading(text=_say("dupont_title", language), level=3)
        yield _table(analysis.periods, analysis.dupont.rows, language)
        yield from (Paragraph(text=summary[language]) for summary in [analysis.dupont.summary] if summary)
    if industry:
        yield from _industry(industry, language)


def _say(name: str, language: Language) -> str:
    return tr(f"ratios.{name}")[language]


def _notes(notes: Iterable[Text], language: Language) -> list[Block]:
    items = tuple(note[language] for note in notes)
    return [Items(items=items, muted=True)] if items else []


def _cell(value: RatioValue, language: Language) -> Cell:
    if fact := value.fact:
        sources = ", ".join(dict.fromkeys(map(str, fact.sources())))
        trace = f"{fact.formula[language]} ({sources})" if fact.formula else sources
        return Cell(text=fact.spoken[language], number=fact.number, trace=trace)
    text = _say("not_meaningful", language) if value.is_meaningless else "–"
    return Cell(text=text, trace=value.reason[language] if value.reason else "")


def _table(periods: tuple[Text, ...], rows: Iterable[RatioRow], language: Language) -> Table:
    years = (period[language] for period in periods)
    return Table(
        header=(_say("ratio", language), *years, _say("trend", language), _say("formula", language)),
        numeric=(False, *[True] * len(periods), False, False),
        rows=tuple(
            Row(
                cells=(
                    Cell(text=row.label[language]),
                    *(_cell(value, language) for value in row.values),
                    Cell(text=_say(f"trend_{row.trend}", language) if row.trend else ""),
                    Cell(text=row.formula[language]),
                )
            )
            for row in rows
        ),
    )


def _industry(industry: IndustryComparison, language: Language) -> Iterator[Block]:
    yield Heading(text=_say("industry_title", language), level=3)
    rows = tuple(
        Row(
            cells=(
                Cell(text=row.label[language]),
                _cell(row.client, language),
                _cell(RatioValue(fact=row.benchmark), language),
                Cell(text=_say(f"standing_{row.standing}", language) if row.standing else ""),
            )
        )
        for row in industry.rows
    )
    if rows:
        header = tuple(_say(name, language) for name in ("ratio", "client", "industry", "standing"))
        yield Table(header=header, numeric=(False, True, True, False), rows=rows)
    yield from _notes([*industry.notes, *industry.bases], language)
