"""How the tax rules know an account: patterns over its normalised name."""

import re

_PLACE = r"(?:제|판|도|분|운|보)?"  # 접대비(제) is normalised to 접대비제
# Not 매도가능증권, whose valuation never passes through profit.
_REVALUED = r"(?:단기매매증권|단기투자자산|유가증권|당기손익.*자산|파생상품|재고자산)"


def _named(names: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{names}){_PLACE}")


# Lines of the income statement and cost statements, or the year's entries in such accounts.
EXPENSES = {
    "entertainment": _named(r".*(?:접대비|업무추진비).*|entertainment(?:expenses?)?"),
    "donations": _named(r".*기부금|donations?"),
    "research": _named(r"(?:경상)?(?:연구개발비|연구비|시험연구비)|경상개발비|researchanddevelopment.*"),
    "car_costs": _named(r"차량(?:유지비|관리비|리스료|렌트료|임차료)|vehicleexpenses?"),
    "repairs": _named(r"수선(?:유지)?비|수리비|repairs.*"),
    "officer_pay": _named(r"임원(?:상여금?|퇴직(?:급여|금))"),
    "prior_error_losses": _named(r"전기(?:오류|손익)수정손실"),
    "valuation_losses": _named(rf"{_REVALUED}평가손실|.*자산손상차손|.*(?:증권|주식|권)손상차손|지분법손실"),
    "translation_losses": _named(r"외화환산손실"),
}
INCOME = {
    "prior_error_gains": _named(r"전기(?:오류|손익)수정이익"),
    "valuation_gains": _named(rf"{_REVALUED}평가이익|.*손상차손환입|지분법이익"),
    "translation_gains": _named(r"외화환산이익"),
    "tax_refunds": _named(r"법인세환급(?:액|금)?|(?:국세)?환급가산금"),
    "passive_income": _named(
        r"이자수익|수입이자|배당금?수익|수입배당금|임대료|임대료?수익|수입임대료|interestincome|dividendincome"
    ),
    "rent_revenue": _named(r"(?:부동산)?임대료?(?:수입|매출)액?"),
}
FINES = _named(r"벌과금|벌금|과태료|범칙금|가산세|fines.*")
DEPRECIATION = _named(r".*(?:감가상각비|depreciation).*")
SUPPLIES = _named(r"(?:사무용?)?소모품비|소모공구비")
PURCHASES = _named(
    r"수선비|(?:사무용?)?소모품비|사무용품비|운반비|포장비|광고선전비|복리후생비|외주(?:가공|용역)?비|지급수수료"
    r"|수수료비용|도서인쇄비|차량유지비|여비교통비|회의비|잡비"
)

# Lines of the balance sheet.
BALANCES = {
    "vehicles": _named(r"차량운반구|vehicles"),
    "property": _named(r"토지|건물|구축물|투자부동산|land|buildings"),
    "depreciable_assets": _named(
        r"건물|구축물|기계장치|차량운반구|(?:집기|공구기구)?비품|공구와?기구|시설장치|금형"
    ),
    "allowance": _named(r".*대손충당금|손실충당금|allowancefor(?:doubtfulaccounts|baddebts)"),
    "eligible_receivables": _named(
        r"매출채권|외상매출금|받을어음|(?:공사|분양|장기)?미수금|(?:단기|장기)대여금|부도어음(?:과수표)?|장기성?매출채권"
        r"|(?:accounts|trade|notes)receivables?"
    ),
    "pension_assets": _named(r"퇴직연금(?:운용자산|예치금)|퇴직보험예치금"),
    "retirement_provision": _named(r"퇴직급여충당(?:부채|금)"),
    "legal_reserve": _named(r"이익준비금|legalreserve"),
    "capital_reserve": _named(
        r"주식발행초과금|감자차익|자기주식처분이익|기타자본잉여금|자본준비금|sharepremium"
    ),
    "unrealised_gains": _named(r"재평가(?:잉여금|차익|이익)|매도가능증권평가이익|지분법자본변동"),
    "prepaid_tax": _named(r"선납세금|선납법인세|선급법인세"),
    "accrued_income": _named(r"미수수익|미수이자"),
}
BAD_DEBT_EXPENSE = _named(r"(?:기타의?)?대손상각비|대손금")
CAPITAL_SURPLUS = _named(r"자본잉여금")
TRADE_RECEIVABLE_PARTS = _named(r"외상매출금|받을어음")
EQUIPMENT = _named(r"기계장치|시설장치|금형")
DIVIDENDS_PAYABLE = _named(r"미지급배당금")
OUTPUT_VAT = _named(r"부가(?:가치)?세예수금|예수부가(?:가치)?세")
INPUT_VAT = _named(r"부가(?:가치)?세대급금|선급부가(?:가치)?세")
CASH_IN_HAND = _named(r"현금|소액현금")
GRANTS = _named(r"(?:국고|정부)보조금")
# Within equity.
EQUITY_INCOME = {
    "equity_grants": GRANTS,
    "equity_treasury_gains": _named(r"자기주식처분이익"),
    "equity_gifts": _named(r"자산수증이익|채무면제이익"),
}

# Words in a memo or a counterparty's name.
SPECIAL_DONATION = (
    r"이재민|천재지변|수재\s*의연|재해\s*구호|국방\s*헌금|국군|장병|공동모금회|사랑의\s*열매|산학협력단"
    r"|(?:시|군|구|도)청(?:\s|$)|(?:대학교|학교).*(?:장학|연구비|시설비)|(?:장학|연구비|시설비).*학교"
)
TAX_REFUND = r"법인세.*환급|법인\s*지방\s*소득세.*환급|환급\s*가산금|[국방]세\s*환급금?\s*이자"
CONDOLENCE = r"경조|축의|조의|부의|결혼|장례"
EXEMPT_FROM_EVIDENCE = (
    r"택시|항공|철도|KTX|SRT|기차|통행료|톨게이트|하이패스|은행|송금|일비|일당|해외"
    rf"|과태료|범칙금|{CONDOLENCE}"
)
ALWAYS_EXPENSED = (
    r"(?i)전화|휴대폰|핸드폰|스마트폰|컴퓨터|노트북|\bPC\b|모니터|프린터"
    r"|공구|가구|책상|의자|간판|냉장고|에어컨"
)
