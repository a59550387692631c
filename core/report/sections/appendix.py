"""The statements, the ratios, the sources, and the owner's glossary."""

from collections.abc import Iterable, Iterator

from core.books.accounts import Kind, accounts
from core.books.client import Client
from core.facts import Source
from core.report.document import Block, Card, Heading, Items, Paragraph, Row, Steps, Table, Tiles
from core.report.sections.trends import dupont_summary, ratio_cell
from core.report.subject import Subject
from core.report.writer import Writer
from core.signals.ratios import BY_CATEGORY
from core.signals.trends import RatioRow
from core.text import catalogue

_PERIODS_SHOWN, _CELLS_NAMED = 3, 10
_RESULTS = {"total_assets", "total_liabilities", "total_equity", "revenue", "operating_income", "net_income"}


def statements(client: Client, say: Writer, title: str = "statements") -> Iterator[Block]:
    keys: dict[Kind, list[str]] = {}
    recent = client.statements[:_PERIODS_SHOWN]
    for key, account in accounts().items():
        if not account.hidden and any(key in statement.values for statement in recent):
            keys.setdefault(account.statement, []).append(key)
    yield Heading(text=say(title))
    for kind, lines in keys.items():
        periods = [statement for statement in recent if any(key in statement.values for key in lines)]
        rows = (
            say.row(
                say("of_which", account=accounts()[key].label)
                if accounts()[key].detail
                else accounts()[key].label,
                *(say.cell(statement.values.get(key)) for statement in periods),
                strong=key in _RESULTS,
            )
            for key in lines
        )
        badge = say("derived") if kind in client.current.derived else ""
        yield Heading(text=say(f"statement_{kind}"), level=3, badge=badge)
        yield Table(
            header=(say("account", currency=client.current.currency), *(say.plain(s.label) for s in periods)),
            numeric=(False, *[True] * len(periods)),
            widths=(7, *[4] * len(periods)),
            rows=tuple(rows),
            sheet=say("sheet_statements"),
        )


def ratios(subject: Subject, say: Writer) -> Iterator[Block]:
    analysis = subject.ratios
    shown = [
        row
        for row in analysis.rows
        if any(value.fact for value in row.values) or row.values[0].is_meaningless
    ]
    years = [i for i in range(len(analysis.periods)) if any(row.values[i].fact for row in shown)]
    if not years:
        return
    has_trend = any(row.trend for row in shown)
    periods = [say.plain(analysis.periods[year]) for year in years]
    header = (say("ratios.ratio"), *periods, *[say("ratios.trend")] * has_trend, say("ratios.formula"))

    def line(row: RatioRow) -> Row:
        trend = [say(f"ratios.trend_{row.trend}") if row.trend else ""] * has_trend
        return say.row(row.label, *(ratio_cell(row.values[year], say) for year in years), *trend, row.formula)

    def table(rows: Iterable[Row]) -> Table:
        numeric = (False, *[True] * len(years), *[False] * has_trend, False)
        widths = (2, *[0] * (len(years) + has_trend), 3)
        return Table(
            header=header, numeric=numeric, widths=widths, rows=tuple(rows), sheet=say("ratios.title")
        )

    rows: list[Row] = []
    for category in BY_CATEGORY:
        if members := [row for row in shown if row.category == category]:
            rows += [say.group(say(f"ratios.category_{category}"), len(header)), *map(line, members)]
    if has_dupont := all(row.run for row in analysis.dupont.rows):
        rows += [say.group(say("dupont"), len(header)), *map(line, analysis.dupont.rows)]
    yield Heading(text=say("ratios.title"))
    yield table(rows)
    if has_dupont:
        yield from dupont_summary(subject, say)
    if analysis.notes:
        yield Items(items=tuple(map(say.plain, analysis.notes)), muted=True)


def sources(subject: Subject, say: Writer) -> Iterator[Block]:
    rows = [
        say.row(finding.title, _places((s for fact in finding.facts for s in fact.sources()), say))
        for finding in subject.review.findings
        if finding.facts
    ]
    yield Heading(text=say("sources"))
    if rows:
        yield Table(
            header=(say("finding"), say("cells")), numeric=(False, False), widths=(1, 2), rows=tuple(rows)
        )
    digests = subject.state["digests"]
    yield Items(
        items=tuple(say("file", file=name, digest=sha[:12]) for name, sha in digests.items()), muted=True
    )


def _places(found: Iterable[Source], say: Writer) -> str:
    cells: dict[str, dict[str, None]] = {}
    for source in found:
        cells.setdefault(source.place, {})[source.cell] = None
    places = []
    for place, names in cells.items():
        more = len(names) - _CELLS_NAMED
        rest = f" {say('audit.and_more', count=more)}" if more > 0 else ""
        places.append(f"{place}: {', '.join(list(names)[:_CELLS_NAMED])}{rest}")
    return "\n".join(places)


def glossary(blocks: Iterable[Block], say: Writer) -> list[Block]:
    """The terms of art that the owner's edition could not do without."""
    written = " ".join(word for block in blocks for word in _wording(block)).casefold()
    terms = [name for name in catalogue("glossary") if not name.endswith("_means")]
    rows = [
        say.row(say(f"glossary.{name}"), say(f"glossary.{name}_means"))
        for name in terms
        if say(f"glossary.{name}").casefold() in written
    ]
    header = (say("term"), say("meaning"))
    table = Table(header=header, numeric=(False, False), widths=(1, 4), rows=tuple(rows))
    return [Heading(text=say("glossary")), table] if rows else []


def _wording(block: Block) -> list[str]:
    match block:
        case Card():
            return [str(block.title), str(block.text), *(str(remark.text) for remark in block.remarks)]
        case Paragraph():
            return [str(block.text)]
        case Steps():
            return [f"{step.title} {step.text} {step.amount_label}" for step in block.steps]
        case Tiles():
            return [tile.label for tile in block.tiles]
        case _:
            return []
