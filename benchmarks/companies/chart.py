"""The companies' accounts, as "code name" with 더존's codes."""

BANK = "103 보통예금"
RECEIVABLE = "108 외상매출금"
PREPAID = "131 선급금"
ADVANCE = "134 가지급금"
VAT_IN = "135 부가세대급금"
MERCHANDISE = "146 상품"
PRODUCTS = "150 제품"
MATERIALS = "153 원재료"
IN_PROCESS = "169 재공품"
BUILDING = "202 건물"
WORN = "203 감가상각누계액"
MACHINES = "206 기계장치"
PAYABLE = "251 외상매입금"
OWED = "253 미지급금"
WITHHELD = "254 예수금"
VAT_OUT = "255 부가세예수금"
SHORT_LOAN = "260 단기차입금"
TAX_OWED = "261 미지급세금"
LONG_LOAN = "293 장기차입금"
CAPITAL = "331 자본금"
RETAINED = "375 이월이익잉여금"
COST_OF_MERCHANDISE = "451 상품매출원가"
COST_OF_PRODUCTS = "455 제품매출원가"
MATERIALS_USED = "501 원재료비"
WAGES = "504 임금"
OFFICERS_PAY = "801 임원급여"
SALARIES = "802 직원급여"
BONUSES = "803 상여금"
SEVERANCE = "806 퇴직급여"
ENTERTAINMENT = "813 기업업무추진비"
DEPRECIATION = "818 감가상각비"
RENT = "819 지급임차료"
FEES = "831 지급수수료"
ADVERTISING = "833 광고선전비"
BAD_DEBTS = "835 대손상각비"
SUBCONTRACTING = "837 외주용역비"
INTEREST = "951 이자비용"
INCOME_TAX = "998 법인세등"

PAY = (WAGES, OFFICERS_PAY, SALARIES, BONUSES)
STOCK = range(146, 170)
LIABILITIES = range(251, 331)
SALES = range(401, 451)
SGA = range(801, 900)
PROFIT_AND_LOSS = range(401, 1000)


def code(account: str) -> int:
    return int(account.split()[0])


def name(account: str) -> str:
    return account.split()[1]
