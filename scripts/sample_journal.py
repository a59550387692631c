"""Writes the strained sample's journal and 홈택스 list, to agree with its statements to the won.

Run as `python -m scripts.sample_journal`. Every counterparty is made up.
"""

from datetime import date, timedelta
from pathlib import Path

from scripts.bookkeeping import FIRST, LAST, MONTHS, YEAR, Journal, on, write_csv
from scripts.sample_facts import (
    ADVANCE,
    BANK,
    CAR,
    CARD,
    CASH,
    CEO,
    CUSTOMERS,
    DORMANT,
    DORMANT_DEBT,
    DUES,
    ENTERTAINING,
    FEES,
    FREIGHT,
    GOODS,
    IN_PROCESS,
    LONG_LOAN,
    MACHINE_MAKER,
    MATERIALS,
    OTHER_BANK,
    OWED,
    OWN_BANK,
    PAYABLE,
    RECEIVABLE,
    RETAINED,
    SALES,
    SAMPLE,
    SEDAN,
    SHORT_LOAN,
    SUNDRY,
    SUPPLIERS,
    TAX_OFFICE,
    TELLING,
    VAT_IN,
    VAT_OUT,
    WELFARE,
    M,
    printed,
)


def shares(total: int, parties: dict[str, int]) -> dict[str, int]:
    amounts = {party: total * share // 1000 * 10 for party, share in parties.items()}
    return amounts | {next(iter(parties)): total - sum(list(amounts.values())[1:])}


class Sample(Journal):
    def left(self, account: str) -> int:
        """What the statements show for an expense, beyond what is booked."""
        return printed(account.split()[1]) - self.balance(account)

    def pay(
        self, day: date, account: str, amount: int, memo: str, party: str = "", source: str = BANK
    ) -> None:
        self.post(
            day,
            memo,
            (account, amount, party),
            (source, -amount, {BANK: OWN_BANK, OWED: CARD}.get(source, "")),
        )

    def buy(self, day: date, account: str, amount: int, memo: str, party: str, debt: str = OWED) -> None:
        self.number_of(party)
        vat = amount // 10
        self.post(day, memo, (account, amount, party), (VAT_IN, vat, party), (debt, -amount - vat, party))

    def open_the_year(self) -> None:
        receivables = shares(printed("매출채권", 1) - DORMANT_DEBT, CUSTOMERS) | {DORMANT: DORMANT_DEBT}
        owed = {TAX_OFFICE: 61_482_300, CARD: 13_907_440}
        owed[MACHINE_MAKER] = printed("미지급금", 1) - sum(owed.values())
        plain = {
            "109 대손충당금": "대손충당금", GOODS: "제품", MATERIALS: "원재료", "201 토지": "토지",
            "206 기계장치": "기계장치", "207 감가상각누계액": "감가상각누계액",
            "208 차량운반구": "차량운반구",
        }  # fmt: skip
        self.post(
            FIRST,
            "전기이월",
            (CASH, 2_150_000, ""),
            (BANK, printed("현금및현금성자산", 1) - 2_150_000, OWN_BANK),
            *((RECEIVABLE, amount, party) for party, amount in receivables.items()),
            (ADVANCE, printed("가지급금", 1), CEO),
            *((account, printed(label, 1), "") for account, label in plain.items()),
            ("209 감가상각누계액", -36 * M, ""),
            *(
                (PAYABLE, -amount, party)
                for party, amount in shares(printed("매입채무", 1), SUPPLIERS).items()
            ),
            *((OWED, -amount, party) for party, amount in owed.items()),
            (SHORT_LOAN, -printed("단기차입금", 1), OWN_BANK),
            (LONG_LOAN, -printed("장기차입금", 1), OTHER_BANK),
            ("331 자본금", -printed("자본금", 1), ""),
            (RETAINED, -printed("이익잉여금", 1), ""),
        )

    def book_what_stands_out(self) -> None:
        for month, day, account, amount, memo, party, source in TELLING:
            self.pay(on(month, day), account, amount, memo, party, source)
        for _ in range(2):
            self.buy(on(9, 17), FREIGHT, 3_482_000, "수출품 특송 운임", "예시통운(주)")
        self.buy(on(10, 21), "520 수선비(제)", 28_400_000, "프레스 제어장치 교체 및 개량", MACHINE_MAKER)
        self.pay(on(11, 20), RECEIVABLE, -13_200_000, "외상대금 입금", "견본상사(주)")
        fee = ((FEES, 20 * M, "샘플컨설팅"), (BANK, -20 * M, OWN_BANK))
        self.post(date(YEAR, 11, 9), "경영 자문료", *fee, entered=date(YEAR + 1, 2, 23))

    def trade(self) -> None:
        for party, total in shares(printed("매출액"), CUSTOMERS).items():
            self.number_of(party)
            for day, amount in self.spread(total, 2):
                gross = amount + amount // 10
                self.post(
                    day,
                    "금속 가공품 납품",
                    (RECEIVABLE, gross, party),
                    (SALES, -amount, party),
                    (VAT_OUT, amount - gross, party),
                )
        for account, total, a_month, memo, party in (
            ("516 전력비(제)", 214_377_410, 1, "공장 전기요금", "샘플전력"),
            ("533 외주가공비(제)", 418_652_300, 2, "도금 외주", "보기도금(주)"),
            ("530 소모품비(제)", 61_204_880, 2, "절삭 공구", "예시공구"),
            ("520 수선비(제)", 14_730_600, 1, "설비 정기 점검", "보기설비"),
            (FREIGHT, self.left(FREIGHT), 3, "납품 운송료", "예시통운(주)"),
            (FEES, self.left(FEES), 2, "검사·인증 수수료", "견본시험원(주)"),
        ):
            for day, amount in self.spread(total, a_month):
                self.buy(day, account, amount, memo, party)
        for month, amount in zip(MONTHS, self.split(printed("지급임차료"), 12, 0), strict=True):
            self.buy(on(month, 25), "819 지급임차료", amount, f"{month}월 사무실 임차료", "샘플빌딩(주)")
        bought = printed("기계장치") - printed("기계장치", 1)
        self.buy(on(8, 12), "206 기계장치", bought, "CNC 가공기 신품 취득", MACHINE_MAKER)

    def pay_staff_and_overheads(self) -> None:
        pay = zip(self.split(printed("급여"), 12, 0.02), self.split(812_406_500, 12, 0.05), strict=True)
        for month, (office, factory) in zip(MONTHS, pay, strict=True):
            withheld = (office + factory) // 1000 * 120
            wages = (("801 급여", office, ""), ("504 임금(제)", factory, ""), ("254 예수금", -withheld, ""))
            self.post(on(month, 20), f"{month}월 급여", *wages, (BANK, withheld - office - factory, OWN_BANK))
            self.pay(on(month, 31), "254 예수금", withheld, "원천세·4대보험 예수금 납부")
        for account, total, a_month, memo, party, source in (
            ("806 퇴직급여", printed("퇴직급여"), 1, "확정기여형 퇴직연금 부담금", OTHER_BANK, BANK),
            (WELFARE, 26_140_200, 1, "건강보험료 회사 부담분", "", BANK),
            (WELFARE, None, 6, "직원 식대", "보기식당", OWED),
            (ENTERTAINING, 21_370_000, 2, "거래처 선물 (법인카드)", "견본농산", OWED),
            (ENTERTAINING, None, 9, "거래처 접대 (법인카드)", "예시한정식", OWED),
            (DUES, None, 1, "국민연금 회사 부담분", "", BANK),
            ("821 보험료", None, 1, "화재보험료", "샘플손해보험", BANK),
            (CAR, 2_915_000, 1, f"{SEDAN} 정비·통행료", "보기카센터", OWED),
            (CAR, None, 3, f"{SEDAN} 유류대", "샘플주유소", OWED),
            (SUNDRY, None, 1, "단수 차이", "", BANK),
        ):
            for day, amount in self.spread(
                total or self.left(account), a_month, 0.05 if source == BANK else 0.6
            ):
                self.pay(day, account, amount, memo, party, source)

    def finance(self) -> None:
        for month, amount in ((1, 300 * M), (4, 200 * M), (7, 200 * M), (9, 100 * M)):
            self.pay(on(month, 3), SHORT_LOAN, -amount, "운전자금 대출", OWN_BANK)
        for party, total in shares(printed("이자비용"), {OWN_BANK: 64, OTHER_BANK: 36}).items():
            for month, amount in zip(MONTHS, sorted(self.split(total, 12, 0.08)), strict=True):
                self.pay(on(month, 27), "951 이자비용", amount, "대출 이자", party)
        for month, amount in zip((3, 6, 9, 12), self.split(printed("이자수익"), 4), strict=True):
            self.pay(on(month, 21), "901 이자수익", -amount, "예금 이자", OWN_BANK)

    def make_goods(self) -> None:
        """Materials are whatever the cost of sales leaves."""
        depreciation = 162_867_150  # of the machines
        in_office = printed("감가상각비") - 18 * M
        self.post(
            LAST, f"{SEDAN} 감가상각", ("818 감가상각비", 18 * M, ""), ("209 감가상각누계액", -18 * M, "")
        )
        charges = (("518 감가상각비(제)", depreciation - in_office, ""), ("818 감가상각비", in_office, ""))
        self.post(LAST, "기계장치 감가상각", *charges, ("207 감가상각누계액", -depreciation, ""))
        names = {account for voucher in self.vouchers for account, _, _ in voucher.lines if "(제)" in account}
        costs = {account: self.balance(account) for account in sorted(names)}
        made = printed("매출원가") + printed("제품") - printed("제품", 1)
        used = costs["501 원재료비(제)"] = made - sum(costs.values())
        for party, total in shares(used + printed("원재료") - printed("원재료", 1), SUPPLIERS).items():
            for day, amount in self.spread(total, 2):
                self.buy(day, MATERIALS, amount, "원재료 매입", party, PAYABLE)
        sold = printed("매출원가")
        self.post(LAST, "원재료비 대체", ("501 원재료비(제)", used, ""), (MATERIALS, -used, ""))
        self.post(
            LAST, "제조원가로 대체", (IN_PROCESS, made, ""), *((a, -cost, "") for a, cost in costs.items())
        )
        self.post(LAST, "제품으로 대체", (GOODS, made, ""), (IN_PROCESS, -made, ""))
        self.post(LAST, "제품매출원가 대체", ("455 제품매출원가", sold, ""), (GOODS, -sold, ""))

    def close_the_year(self) -> None:
        for month, day in ((3, 31), (6, 30), (9, 30), (12, 31)):
            end = date(YEAR, month, day)
            paid, taken = self.balance(VAT_IN, until=end), self.balance(VAT_OUT, until=end)
            self.post(
                end,
                "부가세 정리",
                (VAT_OUT, -taken, ""),
                (VAT_IN, -paid, ""),
                (OWED, paid + taken, TAX_OFFICE),
            )
        allowance, tax = printed("대손상각비"), printed("법인세비용")
        self.post(
            LAST, "대손충당금 설정", ("835 대손상각비", allowance, ""), ("109 대손충당금", -allowance, "")
        )
        self.post(LAST, "법인세 계상", ("998 법인세등", tax, ""), (OWED, -tax, TAX_OFFICE))

    def settle(self, account: str, parties: list[str], days: int, closing: int, memo: str) -> None:
        """Each month, what has been owed for `days`. The first party pays what the closing balance leaves."""
        for party in parties[1:]:
            for month in MONTHS:
                day = on(month, 25 if account == RECEIVABLE else 26)
                since = max(FIRST, day - timedelta(days=days))
                charged = self.balance(account, party, since) - self._settled(account, party, since)
                due = charged + self._settled(account, party, day)
                if due := due // 2 if since == FIRST and days > 30 and month == 1 else due:
                    self.pay(day, account, -due, memo, party)
        months = MONTHS if account != OWED else (9, 10, 12)
        for month, amount in zip(
            months, self.split(self.balance(account) - closing, len(months), 0.1), strict=True
        ):
            self.pay(on(month, 24), account, -amount, memo, parties[0])

    def _settled(self, account: str, party: str, until: date) -> int:
        paid = Journal([voucher for voucher in self.vouchers if voucher.lines[-1][0] == BANK])
        return paid.balance(account, party, until)

    def settle_debts(self) -> None:
        creditors = {party for voucher in self.vouchers for name, _, party in voucher.lines if name == OWED}
        self.settle(RECEIVABLE, list(CUSTOMERS), 60, printed("매출채권"), "외상대금 입금")
        self.settle(PAYABLE, list(SUPPLIERS), 60, -printed("매입채무"), "외상대금 지급")
        self.pay(on(2, 24), OWED, -self.balance(OWED, MACHINE_MAKER, FIRST), "미지급금 지급", MACHINE_MAKER)
        others = sorted(creditors - {MACHINE_MAKER})
        self.settle(OWED, [MACHINE_MAKER, *others], 20, -printed("미지급금"), "미지급금 지급")

    def write_invoices(self, path: Path) -> None:
        """Every sale, and one invoice that never reached the books."""
        sales = [
            (v.day, party, -amount) for v in self.vouchers for name, amount, party in v.lines if name == SALES
        ]
        sales.append((on(11, 12), "견본상사(주)", 12 * M))
        party = ["사업자등록번호", "종사업장번호", "상호", "대표자명", "주소"]
        header = [
            "작성일자",
            "승인번호",
            "발급일자",
            "전송일자",
            f"공급자{party[0]}",
            *party[1:],
            f"공급받는자{party[0]}",
            *party[1:],
        ]
        own = ["000-81-00000", "", "(주)누리금속", "", ""]
        rows: list[list[object]] = [
            ["사업자 등록번호", own[0], "상호", own[2]],
            [],
            [],
            [],
            ["매출 전자(수정) 세금계산서 목록조회"],
        ]
        rows.append([*header, "합계금액", "공급가액", "세액"])
        for number, (day, name, supply) in enumerate(sorted(sales), 1):
            dates = [day, f"{day:%Y%m%d}-00000000-{number:08d}", day, day]
            rows.append(
                [
                    *dates,
                    *own,
                    self.number_of(name),
                    "",
                    name,
                    "",
                    "",
                    supply + supply // 10,
                    supply,
                    supply // 10,
                ]
            )
        write_csv(path, rows)


def write_sample(folder: Path) -> None:
    sample = Sample()
    sample.open_the_year()
    sample.book_what_stands_out()
    sample.trade()
    sample.pay_staff_and_overheads()
    sample.finance()
    sample.make_goods()
    sample.close_the_year()
    sample.settle_debts()
    sample.write_invoices(folder / "sales_invoices.csv")
    sample.write(folder / "journal.csv")


if __name__ == "__main__":
    write_sample(SAMPLE)
