"""The report's tiles and tables."""

from collections.abc import Iterator

from core.books.accounts import Kind, accounts
from core.books.client import Client
from core.facts import Fact
from core.report.document import Block, Cell, Heading, Row, Table, Tile, Tiles
from core.report.wording import Wording
from core.signals.review import Review

_PERIODS_SHOWN = 3
_RESULTS = {"total_assets", "total_liabilities", "total_equity", "revenue", "operating_income", "net_income"}


def key_figures(review: Review, say: Wording) -> list[Block]:
    tiles = []
    for key in ("revenue", "operating_income", "net_income", "total_assets", "debt_ratio"):
        if fact := review.measures.get(key):
            prior = review.measures.get(f"prior_{key}")
            note = say("prior_year", value=prior.spoken) if prior else ""
            tiles.append(Tile(label=fact.label[say.language], value=fact.spoken[say.language], note=note))
    if tax := review.tax["corporate_tax"].figures.get("tax"):
        title = review.tax["corporate_tax"].title[say.language]
        tiles.append(Tile(label=title, value=tax.spoken[say.language], note=say("before_reliefs")))
    return [Tiles(tiles=tuple(tiles))] if tiles else []


def _trace(fact: Fact, say: Wording) -> str:
    sources = ", ".join(dict.fromkeys(map(str, fact.sources())))
    return f"{fact.formula[say.language]} ({sources})" if fact.formula else sources


def fact_cell(fact: Fact | None, say: Wording) -> Cell:
    if fact is None:
        return Cell(text="–")
    return Cell(text=fact.exact[say.language], number=fact.number, trace=_trace(fact, say))


def statement_tables(client: Client, say: Wording) -> Iterator[Block]:
    statements = client.statements[:_PERIODS_SHOWN]
    header = (say("account", currency=client.current.currency), *(s.label[say.language] for s in statements))
    rows: dict[Kind, list[Row]] = {}
    for key, account in accounts().items():
        facts = [statement.values.get(key) for statement in statements]
        if any(facts) and not account.hidden:
            name = say("of_which", account=account.label) if account.detail else account.label[say.language]
            row = Row(
                cells=(Cell(text=name), *(fact_cell(fact, say) for fact in facts)), strong=key in _RESULTS
            )
            rows.setdefault(account.statement, []).append(row)
    for kind, lines in rows.items():
        yield Heading(text=say(f"statement_{kind}"), level=3)
        yield Table(header=header, numeric=(False, *[True] * len(statements)), rows=tuple(lines))
