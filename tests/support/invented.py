"""A company invented from a seed, with the figures that plain arithmetic on its vouchers gives."""

import calendar
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

# Code and name. As in 더존's chart, contra and factory accounts share their names with others.
CHART = {
    101: "현금", 103: "보통예금", 108: "외상매출금", 109: "대손충당금", 134: "가지급금", 135: "부가세대급금",
    146: "상품", 150: "제품", 153: "원재료", 169: "재공품", 206: "기계장치", 207: "감가상각누계액",
    208: "차량운반구", 209: "감가상각누계액", 232: "임차보증금", 251: "외상매입금", 254: "예수금",
    255: "부가세예수금", 260: "단기차입금", 261: "미지급세금", 331: "자본금", 375: "이월이익잉여금",
    377: "미처분이익잉여금", 400: "손익", 401: "상품매출", 402: "매출환입및에누리", 404: "제품매출",
    411: "용역매출", 451: "상품매출원가", 455: "제품매출원가", 501: "원재료비", 504: "임금",
    511: "복리후생비", 518: "감가상각비", 802: "직원급여", 811: "복리후생비", 813: "접대비",
    818: "감가상각비", 819: "지급임차료", 831: "지급수수료", 901: "이자수익", 951: "이자비용",
    998: "법인세등",
}  # fmt: skip
_PLACES = ("가람", "나루", "다솜", "라온", "마루", "바름", "새솔", "아라")


@dataclass
class Voucher:
    day: date
    nets: list  # (code, debit less credit)
    party: str = ""
    memo: str = ""
    kind: str = "entry"  # or closing
    is_correction: bool = False  # written as negative amounts on the usual sides

    def lines(self):
        """Code, debit and credit."""
        for code, net in self.nets:
            yield (code, net, 0) if (net > 0) != self.is_correction else (code, 0, -net)


@dataclass
class Year:
    start: date
    end: date
    openings: dict
    vouchers: list = field(default_factory=list)

    def balances(self, before=date.max):
        nets = Counter(self.openings)
        for voucher in self.vouchers:
            for code, net in voucher.nets if voucher.kind == "entry" and voucher.day < before else ():
                nets[code] += net
        return {code: net for code, net in sorted(nets.items()) if net}

    @property
    def figures(self):
        def total(first, last):
            return sum(net for code, net in self.balances().items() if first <= code <= last)

        return {
            "revenue": -total(401, 450),
            "operating_income": -total(401, 900),
            "net_income": -total(401, 999),
            "current_assets": total(101, 175),
            "total_assets": total(101, 250),
            "total_liabilities": -total(251, 330),
            "total_equity": total(101, 330),
        }


@dataclass
class Company:
    name: str
    years: list


def invent(seed, years=1, first_month=None):
    chance = random.Random(seed)
    trade = chance.choice(["trader", "maker", "services"])
    first_month = first_month or chance.choice([1, 1, 1, 4, 7])
    size = chance.choice([1, 7, 130])
    stem = f"{chance.choice(_PLACES)}{seed}"
    parties = [f"{place}{stem}{kind}" for place in _PLACES[:5] for kind in ("상사", "산업")]

    def some(usual):
        return int(usual * size * chance.uniform(0.5, 1.5))

    stock = {"trader": {146: some(9e6)}, "maker": {150: some(4e6), 153: some(3e6)}, "services": {}}[trade]
    openings = stock | {
        101: some(2e6), 103: some(9e7), 108: some(4e7), 109: -some(2e5), 206: some(6e7), 207: -some(1e7),
        208: some(3e7), 209: -some(5e6), 232: some(1e7), 251: -some(2e7), 260: -some(3e7), 331: -50_000_000,
    }  # fmt: skip
    company = Company(f"(주){stem}", [])
    for offset in range(years):
        openings[375] = openings.get(375, 0) - sum(openings.values())
        start = date(2022 + offset, first_month, 1)
        year = Year(start, start.replace(year=start.year + 1) - timedelta(1), dict(sorted(openings.items())))
        for month in range(12):
            _book_month(year, month, trade, chance, some, parties)
        _close(year, trade, some)
        company.years.append(year)
        openings = {code: net for code, net in year.balances().items() if code < 400}
    return company


def _book_month(year, offset, trade, chance, some, parties):
    number, month = divmod(year.start.year * 12 + year.start.month - 1 + offset, 12)
    last = calendar.monthrange(number, month + 1)[1]

    def book(nets, party="", memo="", day=None, **how):
        when = date(number, month + 1, day or chance.randint(1, last))
        year.vouchers.append(Voucher(when, list(nets.items()), party, memo, **how))

    sales = {"trader": 401, "maker": 404, "services": 411}[trade]
    for _ in range(chance.randint(2, 3)):
        party, price = chance.choice(parties[:6]), some(9e6) // 10 * 10
        book({108: price + price // 10, sales: -price, 255: -price // 10}, party, "납품")
        book({103: price, 108: -price}, party, "외상대 입금")
    if trade != "services":
        party, price = chance.choice(parties[6:]), some(8e6) // 10 * 10
        book(
            {146 if trade == "trader" else 153: price, 135: price // 10, 251: -price - price // 10},
            party,
            "매입",
        )
        book({251: price, 103: -price}, party, "외상대 지급")
    for code in (802, 504) if trade == "maker" else (802,):
        pay = some(3e6)
        book({code: pay, 254: -(pay // 11), 103: pay // 11 - pay}, memo=f"{month + 1}월 급여", day=25)
    book({819: 1_500_000, 103: -1_500_000}, "한결빌딩", "월세", day=last)
    fee_day = chance.randint(1, last)
    for _ in range(2):  # two equal entries on one day are both real
        book({831: 5_500, 103: -5_500}, "", "송금 수수료", day=fee_day)
    for code in (811, 813, 951, 134, *([511] if trade == "maker" else [])):
        amount = some(3e5)
        book({code: amount, 103: -amount}, chance.choice(parties), "카드, 합계 결제")
    if chance.random() < 0.3:
        amount = some(2e4)
        book({811: -amount, 103: amount}, parties[0], "카드 승인취소", is_correction=True)
        book({402: amount * 3, 108: -amount * 3}, parties[1], "에누리")
        book({103: amount, 901: -amount}, "", "결산이자")
    year.vouchers.sort(key=lambda voucher: voucher.day)


def _close(year, trade, some):
    def book(nets, memo, kind="entry"):
        year.vouchers.append(Voucher(year.end, [pair for pair in nets.items() if pair[1]], "", memo, kind))

    def move(share, source, target, memo):
        amount = int(year.balances().get(source, 0) * share)
        book({target: amount, source: -amount}, memo)

    machines, cars, tax = some(4e6), some(2e6), some(3e6)
    book({518 if trade == "maker" else 818: machines, 207: -machines}, "당기 상각액")
    book({818: cars, 209: -cars}, "당기 상각액")
    if trade == "trader":
        move(0.9, 146, 451, "상품매출원가 대체")
    if trade == "maker":
        move(0.9, 153, 501, "원재료비 대체")
        for code in (501, 504, 511, 518):
            move(1, code, 169, "제조원가로 대체")
        move(1, 169, 150, "")
        move(0.9, 150, 455, "제품매출원가 대체")
    book({998: tax, 261: -tax}, "법인세 계상")
    results = {code: net for code, net in year.balances().items() if code > 400}
    profit, earlier = -sum(results.values()), -year.openings[375]
    book({code: -net for code, net in results.items()} | {400: -profit}, "손익계정에 대체", "closing")
    book({400: profit, 377: -profit}, "당기순손익 잉여금에 대체", "closing")
    book({375: earlier, 377: -earlier}, "이월이익잉여금에서 대체", "closing")
    book({377: profit + earlier, 375: -profit - earlier}, "차기이월미처분이익잉여금", "closing")
