"""The strained sample's accounts, its made-up counterparties, and the entries that should be noticed."""

import csv

from core.base.paths import RESOURCES

SAMPLE = RESOURCES / "samples" / "strained"
M = 1_000_000

CASH, BANK, RECEIVABLE, ADVANCE = "101 현금", "103 보통예금", "108 외상매출금", "134 가지급금"
VAT_IN, VAT_OUT, PAYABLE, OWED = "135 부가세대급금", "255 부가세예수금", "251 외상매입금", "253 미지급금"
GOODS, MATERIALS, IN_PROCESS, SALES = "150 제품", "153 원재료", "169 재공품", "404 제품매출"
SHORT_LOAN, LONG_LOAN, RETAINED = "260 단기차입금", "293 장기차입금", "375 이월이익잉여금"
WELFARE, ENTERTAINING, DUES = "811 복리후생비", "813 기업업무추진비", "817 세금과공과"
CAR, FREIGHT, FEES, SUNDRY = "822 차량유지비", "824 운반비", "831 지급수수료", "980 잡손실"

OWN_BANK, OTHER_BANK, CARD, TAX_OFFICE = "샘플은행", "예시은행", "샘플카드", "샘플세무서"
CEO, MACHINE_MAKER, SEDAN = "대표이사", "견본기계(주)", "업무용승용차"
# Each one's share in a hundred. The first takes whatever the closing balance needs.
CUSTOMERS = {
    "샘플자동차부품(주)": 38,
    "예시중공업(주)": 17,
    "견본전자(주)": 14,
    "보기산업(주)": 12,
    "샘플건설(주)": 10,
    "예시테크(주)": 9,
}
SUPPLIERS = {"예시철강(주)": 50, "샘플비철(주)": 30, "견본소재(주)": 20}
DORMANT, DORMANT_DEBT = "보기정공(주)", 86_350_000

# What the tests and the tax rules should find: month, day, account, amount, memo, counterparty, paid from.
TELLING = [
    (1, 6, ADVANCE, 100 * M, "대표이사 가지급", CEO, BANK),
    (3, 14, ADVANCE, 60 * M, "대표이사 가지급", "", BANK),
    (5, 20, ADVANCE, 15 * M, "가지급금 지급", "", BANK),
    (7, 8, ADVANCE, 45 * M, "대표이사 가지급", CEO, BANK),
    (9, 22, ADVANCE, 40 * M, "대표이사 가지급", CEO, BANK),
    (12, 29, ADVANCE, -100 * M, "대표이사 가지급금 회수", CEO, BANK),
    (8, 5, "520 수선비(제)", 3_870_000, "배관 보수 현금 지급", "보기설비", CASH),
    (8, 22, "257 가수금", -4 * M, "대표이사 일시 가수", CEO, CASH),
    (11, 14, "257 가수금", 4 * M, "대표이사 가수금 반제", CEO, BANK),
    (4, 25, RETAINED, 20 * M, "현금배당 지급", "", BANK),
    (6, 18, "345 국고보조금", -20 * M, "공정개선 국고보조금 수령", "샘플산업진흥원", BANK),
    (4, 11, SUNDRY, 70_000, "속도위반 범칙금", "", CASH),
    (10, 17, SUNDRY, 640_000, "안전교육 미실시 과태료", "샘플시청", BANK),
    (6, 12, CAR, 96_000, f"{SEDAN} 주정차위반 과태료", "샘플시청", CASH),
    (7, 25, DUES, 1_284_600, "부가세 납부지연 가산세", TAX_OFFICE, BANK),
    (4, 30, DUES, 2_523_110, "법인세분 지방소득세", "샘플시청", BANK),
    (5, 16, DUES, 2_400_000, "공장용지 개발부담금", "샘플시청", BANK),
    (9, 30, DUES, 4_312_500, "토지분 재산세", "샘플시청", BANK),
    (6, 30, DUES, 779_480, f"{SEDAN} 자동차세", "샘플시청", BANK),
    (8, 29, DUES, 662_500, "주민세 사업소분", "샘플시청", BANK),
    (2, 14, WELFARE, 2_380_000, "의류 구입", "샘플백화점", OWED),
    (5, 16, WELFARE, 1_460_000, "골프용품", "예시골프샵", OWED),
    (9, 5, WELFARE, 1_800_000, "대표 자녀 학원비", "보기어학원", OWED),
    (3, 21, ENTERTAINING, 500_000, "거래처 경조사비 (증빙 없음)", "", CASH),
    (10, 24, ENTERTAINING, 200_000, "거래처 경조사비", "", CASH),
    (6, 20, ENTERTAINING, 1_240_000, "거래처 접대 (임원 개인카드)", "예시한정식", BANK),
    (11, 7, ENTERTAINING, 380_000, "거래처 식대 (간이영수증)", "보기식당", CASH),
    (12, 12, ENTERTAINING, 1_600_000, "거래처 공연 관람권 (문화접대)", "샘플아트홀", OWED),
    (7, 31, "953 기부금", 3 * M, "수해 이재민 구호금품", "샘플시청", BANK),
    (12, 19, "953 기부금", 4 * M, "사회복지법인 기부금", "예시복지재단", BANK),
    (10, 30, "953 기부금", 1 * M, "향우회 찬조금", "샘플향우회", BANK),
    (1, 15, "821 보험료", 2_040_000, f"{SEDAN} 임직원 전용 자동차보험", "샘플손해보험", BANK),
]  # fmt: skip


def printed(label: str, year: int = 0) -> int:
    """From the statements: this year's amount, or last year's. A repeated label gives its first."""
    for name in ("balance_sheet.csv", "income_statement.csv"):
        for row in csv.reader((SAMPLE / name).read_text(encoding="utf-8-sig").splitlines()):
            if row[0].split(". ")[-1] == label:
                return int(row[1 + year])
    raise KeyError(label)
