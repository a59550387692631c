"""Reading a 거래처원장 of balances, which says whom an account's opening balance is with."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP

from core.base.facts import Source
from core.base.masking import mask
from core.books.classify import Named, split_code
from core.importers.journals.captions import Captions
from core.importers.journals.headings import Layout
from core.importers.journals.sections import section_above
from core.importers.sheets.amounts import parse_amount
from core.importers.sheets.grid import RawSheet


@dataclass(frozen=True)
class PartyBalances:
    account: Named
    captions: Captions
    openings: list[tuple[str, int, Source]]  # each counterparty's, as printed


def read_party_balances(sheet: RawSheet, layout: Layout, captions: Captions) -> PartyBalances:
    cells, roles = sheet.cells(), layout.columns
    openings = []
    for row in cells.rows:
        party, cell = row.get(roles["party"]), row.get(roles.get("opening", 0))
        is_total = party and "".join(party.text.split()).strip("[]").endswith(("합계", "소계", "총계"))
        is_line = cell and cell.row > layout.last_row and not is_total
        if party and cell and is_line and (amount := parse_amount(cell.text)):
            won = (amount * captions.denomination.scale).to_integral_value(ROUND_HALF_UP)
            openings.append((mask(party.text), int(won), cells.source(cell)))
    return PartyBalances(
        Named(*split_code(mask(section_above(sheet, layout).account or ""))), captions, openings
    )
