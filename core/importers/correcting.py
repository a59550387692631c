"""Understanding a correction as the consultant types it, and the targets that it may name."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from core.base.masking import mask
from core.base.notices import JupanError, failing_as
from core.base.text import Text, has_entry, tr
from core.books.accounts import accounts, normalise
from core.books.classify import TARGETS
from core.books.corrections import AUTOMATIC, IGNORE, FileCorrection
from core.books.groups import code_key
from core.importers.journals.headings import CORRECTABLE
from core.importers.sheets.amounts import UnknownUnitError, stated_unit
from core.importers.sheets.dates import UnclearDateError, read_period

STATEMENT_COLUMNS = ("current", "prior")
STATEMENT_TARGETS = (*(key for key, account in accounts().items() if not account.hidden), IGNORE)


def target_name(target: str) -> Text:
    return tr(f"files.target_{target}") if has_entry(f"files.target_{target}") else accounts()[target].label


def blank() -> dict[str, Any]:
    """Every field of a file's correction, taken back."""
    return FileCorrection().model_dump()


def parse_mapping(text: str) -> tuple[str, str]:
    """`0134=related_party_loans`, or `창고사용료=판매비와관리비`."""
    account, _, written = (part.strip() for part in text.rpartition("="))
    targets = dict.fromkeys((*TARGETS, *STATEMENT_TARGETS, AUTOMATIC))
    for target in targets if account else ():
        name = target_name(target)
        if normalise(written) in map(normalise, (target, name.en, name.ko)):
            is_code = re.fullmatch(r"[A-Za-z]{0,3}[\d.-]+", account)
            return code_key(account) if is_code else normalise(mask(account)), target
    raise JupanError("files.bad_mapping", value=text, targets=", ".join(targets))


def parse_unit(text: str) -> int:
    if re.fullmatch(r"1(,?0)*", text.strip()):
        return int(text.replace(",", ""))
    with suppress(UnknownUnitError):
        if unit := stated_unit(f"단위: {text}"):
            return unit.scale
    raise JupanError("files.bad_unit", value=text)


def parse_period(text: str) -> dict[str, date | None]:
    """A closing day, two days, or a calendar year. Empty text takes the correction back."""
    if not text.strip():
        return {"period_start": None, "period_end": None}
    with failing_as("files.bad_period", UnclearDateError, value=text):
        period = read_period(text)
    if period.year and not period.end:
        return {"period_start": date(period.year, 1, 1), "period_end": date(period.year, 12, 31)}
    if not period.end or (period.start and period.start > period.end):
        raise JupanError("files.bad_period", value=text)
    return {"period_start": period.start, "period_end": period.end}


def parse_column(text: str) -> dict[str, str]:
    role, _, letters = (part.strip() for part in text.partition("="))
    roles = (*CORRECTABLE, *STATEMENT_COLUMNS)
    if role.casefold() not in roles or not re.fullmatch("[A-Za-z]{1,2}", letters):
        raise JupanError("files.bad_column", value=text, roles=", ".join(roles))
    return {role.casefold(): letters.upper()}
