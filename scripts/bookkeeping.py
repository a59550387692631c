"""Just enough bookkeeping to write a made-up company's journal."""

import csv
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from holidays import country_holidays

from core.base.period import month_end

YEAR = 2025
FIRST, LAST = date(YEAR, 1, 1), date(YEAR, 12, 31)
MONTHS = range(1, 13)
_HOLIDAYS = country_holidays("KR", categories=("public", "bank"))

Line = tuple[str, int, str]  # "code name", debit less credit, counterparty


def on(month: int, day: int, year: int = YEAR) -> date:
    """That day, or the working day before it."""
    chosen = date(year, month, min(day, month_end(year, month).day))
    while chosen.weekday() > 4 or chosen in _HOLIDAYS:
        chosen -= timedelta(days=1)
    return chosen


@dataclass(frozen=True)
class Voucher:
    day: date
    memo: str
    lines: tuple[Line, ...]
    entered: date


@dataclass
class Journal:
    vouchers: list[Voucher] = field(default_factory=list)
    chance: random.Random = field(default_factory=lambda: random.Random(YEAR))
    numbers: dict[str, str] = field(default_factory=dict)  # each business's 사업자등록번호

    def post(self, day: date, memo: str, *lines: Line, entered: date | None = None) -> None:
        if sum(amount for _, amount, _ in lines):
            raise ValueError(f"{day} {memo} does not balance")
        typed = entered or day + timedelta(days=self.chance.randint(0, 9))
        self.vouchers.append(Voucher(day, memo, tuple(line for line in lines if line[1]), typed))

    def number_of(self, business: str) -> str:
        """No tax office has the code 000, so these belong to nobody."""
        return self.numbers.setdefault(business, f"000-81-{len(self.numbers) + 1:05d}")

    def balance(self, account: str, party: str | None = None, until: date = LAST) -> int:
        return sum(
            amount
            for voucher in self.vouchers
            if voucher.day <= until
            for name, amount, other in voucher.lines
            if name == account and party in (None, other)
        )

    def split(self, total: int, parts: int, spread: float = 0.3) -> list[int]:
        """Uneven amounts in tens of won that add up to the total."""
        weights = [1 + self.chance.uniform(-spread, spread) for _ in range(parts)]
        amounts = [int(total * weight / sum(weights)) // 10 * 10 for weight in weights[1:]]
        return [total - sum(amounts), *amounts]

    def spread(self, total: int, a_month: int, spread: float = 0.3) -> list[tuple[date, int]]:
        days = [on(month, self.chance.randint(7, 28)) for month in MONTHS for _ in range(a_month)]
        days = [max(day, on(1, 2)) for day in days]
        return list(zip(sorted(days), self.split(total, len(days), spread), strict=True))

    def write(self, path: Path) -> None:
        header = "전표일자 전표번호 구분 계정코드 계정과목 차변 대변 적요 거래처명 사업자등록번호 입력일자"
        rows: list[list[object]] = [list(header.split())]
        used: Counter[date] = Counter()
        for voucher in sorted(self.vouchers, key=lambda voucher: voucher.day):
            used[voucher.day] += 1
            rows += [
                [
                    *(voucher.day, used[voucher.day], "차변" if amount > 0 else "대변", *account.split()),
                    *(max(amount, 0), max(-amount, 0), voucher.memo, party, self.numbers.get(party, "")),
                    voucher.entered,
                ]
                for account, amount, party in voucher.lines
            ]
        write_csv(path, rows)


def write_csv(path: Path, rows: list[list[object]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
