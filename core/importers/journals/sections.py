"""Which account, counterparty and period each row of a 계정별원장 stands under."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from core.base.notices import JupanError
from core.books.accounts import normalise
from core.books.classify import is_known_name, split_code
from core.importers.journals.captions import period_in
from core.importers.journals.headings import Layout
from core.importers.sheets.grid import RawSheet, tidy

_ACCOUNT = r"계\s*정\s*(?:과\s*목\s*명?|명|코\s*드)?"
_PARTY = r"거\s*래\s*처\s*(?:명|코\s*드)?"
_ANY_LABEL = rf"(?:{_ACCOUNT}|{_PARTY}|회\s*사\s*명|기\s*간|사업자\S*|단\s*위|페이지|page)\s*[:：]"
_CODE_FIRST = re.compile(r"(\w{3,13}) ?\((.+)\)")  # 이카운트: 1039(보통예금)
_SHEET_NUMBER = re.compile(r"^\d{1,4}_(?=.*\D)")


@dataclass(frozen=True)
class Section:
    account: str | None = None
    party: str | None = None
    start: date | None = None


def with_sections(
    table: pl.DataFrame, body: pl.DataFrame, sheets: Sequence[tuple[RawSheet, Layout]]
) -> pl.DataFrame:
    """Fills in `account`, and adds `section_party` and `section_start`. `body` is the rows as written."""
    is_text = pl.all_horizontal(
        ~pl.col(role).str.contains(r"^[\s\W△원]*\d[\d\s\W원]*$").fill_null(False)
        for role in ("debit", "credit", "balance")
    )
    # A line without amounts still has its date.
    is_caption = is_text & ~pl.col("date").str.contains(r"^[\d\s./년월일-]+$").fill_null(False)
    captions = body.drop("origin", "row").with_row_index().filter(table.select(is_caption).to_series())
    is_headed = {index - 1 for index, *cells in captions.rows() if _are_headings(cells, sheets[0][1])}
    found = {
        index: _section_of([tidy(cell) for cell in cells if cell], may_be_bare=index in is_headed)
        for index, *cells in captions.rows()
        if index - 1 not in is_headed
    }
    firsts = table.with_row_index().group_by("origin").agg(pl.col("index").first())
    for origin, index in firsts.rows():
        own, above = found.get(index, Section()), section_above(*sheets[origin])
        found[index] = Section(own.account or above.account, own.party or above.party, own.start)
    marks = pl.DataFrame(
        [(index, s.account, s.party, s.start) for index, s in found.items()],
        schema={"index": pl.UInt32, "named": pl.String, "section_party": pl.String, "section_start": pl.Date},
        orient="row",
    )
    table = table.with_row_index().join(marks, on="index", how="left", maintain_order="left")
    # A counterparty's name holds until another account begins.
    party = pl.when(pl.col("named").is_not_null()).then(pl.col("section_party").fill_null(""))
    table = table.with_columns(
        account=pl.col("named").forward_fill().over("origin"),
        section_party=party.otherwise("section_party").forward_fill().over("origin").replace("", None),
        section_start=pl.col("section_start").forward_fill().over("origin"),
    )
    for origin in table.filter(pl.col("account").is_null(), ~is_text)["origin"].head(1):
        raise JupanError("ledger.no_account_column", place=sheets[origin][0].place)
    return table.drop("index", "named")


def section_above(sheet: RawSheet, layout: Layout) -> Section:
    """The account named above the headings, or else by the name of the sheet or file."""
    found = [_section_of(row, may_be_bare=True) for row in reversed(layout.captions)]
    account = next((section.account for section in found if section.account), None)
    party = next((section.party for section in found if section.party), None)
    name = _SHEET_NUMBER.sub("", sheet.name) or re.sub(r"\.\w+$", "", sheet.file)
    is_korean_name = re.search("[가-힣]", name) and not re.search(r"원장|시트|\d ?[년월]", name)
    is_account = _is_coded(name) or is_known_name(name) or (sheet.name and not party and is_korean_name)
    return Section(account or (name if is_account else None), party)


def _are_headings(cells: Sequence[str | None], layout: Layout) -> bool:
    positions = (layout.columns["debit"], layout.columns["credit"])
    return all(p <= len(cells) and normalise(cells[p - 1] or "") == layout.names.get(p) for p in positions)


def _section_of(texts: Sequence[str], *, may_be_bare: bool) -> Section:
    line = " ".join(texts)
    # A caption ends with its cell, unless that has only the label or the code.
    cells = "".join(text + (" " if re.search(r"[:：]\W*\d*\W*$", text) else " / ") for text in texts)
    account, party = _labelled(_ACCOUNT, cells), _labelled(_PARTY, cells)
    parts = [part.strip() for text in texts for part in text.split(" / ")]
    coded = [found for part in parts if (found := _CODE_FIRST.fullmatch(part)) and re.search(r"\d", found[1])]
    if not account and coded:
        account = f"[{coded[0][1]}] {coded[0][2]}"
        party = party or (coded[1][2] if len(coded) > 1 else None)
    if not account and (len(texts) == 1 or may_be_bare):
        # A memo that ran over into a row of its own must not pass for an account.
        is_marked = may_be_bare or texts[0].startswith("[")
        names = (p for p in parts if is_marked and (_is_coded(p) or (may_be_bare and is_known_name(p))))
        account = next(names, None)
    return Section(account, party and _without_code(party), period_in([line]).start if "~" in line else None)


def _labelled(label: str, line: str) -> str | None:
    found = re.search(
        rf"(?<![가-힣]){label}\s*[:：]\s*(.+?)\s*(?:\(?{_ANY_LABEL}| / |$)", line, re.IGNORECASE
    )
    return found[1] if found else None


def _without_code(party: str) -> str:
    return re.sub(r"^[\[(]?\d{3,}[\])]? ?(?=\D)|\s*[\[(]\d[\d-]{2,}[\])]$", "", party).strip()


def _is_coded(text: str) -> bool:
    code, name = split_code(text)
    return bool(code and name) and not re.match(r"\d{4} ?(?:년|회계)", text)
