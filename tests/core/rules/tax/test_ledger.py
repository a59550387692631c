"""What the tax rules take from a ledger."""

import pytest

from core.base.samples import sample_files
from tests.support.clients import M, write
from tests.support.ledgers import opening, write_journal
from tests.support.tax import SME, tax_of_files, tax_of_journal, trading

OVERDRAFT = SME + 'loan_rate = "overdraft"\n'
BOOKS = [opening("2025-01-01", 보통예금=900 * M), *trading()]


def test_each_borrower_has_their_own_days_netting_and_treatment(tmp_path):
    vouchers = [
        ("2025-12-02", "가지급금", "보통예금", 365 * M, "김대표"),
        ("2025-12-22", "보통예금", "가수금", 365 * M, "김대표"),
        ("2025-12-22", "가지급금", "보통예금", 73 * M, "관계사"),
        ("2025-01-05", "가지급금", "보통예금", 50 * M, "박직원"),
        ("2025-01-05", "보통예금", "가수금", 500 * M, "이주주"),
    ]
    listed = 'borrowers = [{ name = "관계사", relation = "법인" }, { name = "박직원", relation = "exempt" }]'
    tax = tax_of_journal(tmp_path, BOOKS + vouchers, OVERDRAFT + listed)
    assert tax.adjustments("deemed_interest") == [(920_000, "상여"), (92_000, "기타사외유출")]
    assert "U" in [caveat.mark for caveat in tax.results["deemed_interest"].caveats]
    lines = tax.results["deemed_interest"].figures["balance_days"].source.lines
    assert tax.ledger.select(lines)["party"].to_list() == ["김대표", "김대표"]


def test_a_loan_repaid_before_the_years_end_is_still_found(tmp_path):
    vouchers = [
        ("2025-01-02", "가지급금", "보통예금", 365 * M),
        ("2025-12-31", "보통예금", "가지급금", 365 * M),
    ]
    tax = tax_of_journal(tmp_path, BOOKS + vouchers)  # with no borrowings, the rate needs no election
    assert tax["deemed_interest"]["add_back"] == 46_000 * 363
    assert "none is left" in tax.findings["related_party_loans"].message.en


def test_loans_and_repayments_under_different_names_are_pooled(tmp_path):
    vouchers = [
        ("2025-03-01", "가지급금", "보통예금", 365 * M, "김대표"),
        ("2025-03-11", "보통예금", "가지급금", 365 * M, ""),
    ]
    result = tax_of_journal(tmp_path, BOOKS + vouchers, OVERDRAFT).results["deemed_interest"]
    assert result.figures["add_back"].value == 460_000
    assert "one balance" in result.assumptions[0].en


def test_part_of_a_year_holds_the_last_balance(tmp_path):
    vouchers = [opening("2025-01-01", 보통예금=900 * M, 가지급금=100 * M), *trading(months=9)]
    tax = tax_of_journal(tmp_path, vouchers, OVERDRAFT)
    assert (tax["deemed_interest"]["add_back"], tax.results["deemed_interest"].status) == (
        4_600_000,
        "estimate",
    )
    assert tax.line("tax_base") == 12 * 80 * M + 4_600_000


def test_vat_is_due_by_quarter_without_its_settlement(tmp_path):
    vouchers = [
        ("2025-11-03", {"보통예금": 110 * M, "용역매출": -100 * M, "부가세예수금": -10 * M}),
        ("2025-11-04", {"임차료": 30 * M, "부가세대급금": 3 * M, "보통예금": -33 * M}),
        ("2025-12-31", {"부가세예수금": 10 * M, "부가세대급금": -3 * M, "미지급금": -7 * M}),
    ]
    assert tax_of_journal(tmp_path, BOOKS + vouchers).deadlines["vat_final"].amount.value == 7 * M


def test_a_sole_proprietor_is_billed_half_of_the_last_half_year(tmp_path):
    sale = ("2025-05-03", {"보통예금": 33_003_300, "용역매출": -30_003_000, "부가세예수금": -3_000_300})
    tax = tax_of_journal(tmp_path, [BOOKS[0], sale, *trading(months=8)], 'legal_form = "개인"')
    assert (tax.deadlines["vat_bill"].day.isoformat(), tax.deadlines["vat_bill"].amount.value) == (
        "2025-10-27",
        1_500_000,
    )


@pytest.mark.parametrize(
    ("account", "amount", "memo", "rule"),
    [
        ("수선비", 6 * M, "", "repairs"),
        ("수선비", 6 * M - 1, "", None),
        ("소모품비", M + 1, "작업대", "small_assets"),
        ("소모품비", M, "작업대", None),
        ("소모품비", 3 * M, "노트북 구입", None),
    ],
)
def test_spending_that_may_be_capital(tmp_path, account, amount, memo, rule):
    tax = tax_of_journal(tmp_path, [*BOOKS, ("2025-04-01", account, "보통예금", amount, "", memo)])
    assert [line.rule for line in tax.bridge.pending] == ([rule] if rule else [])


@pytest.mark.parametrize(
    ("voucher", "pending"),
    [
        (("복리후생비", "보통예금", 3 * M, "", "사모님 가방"), [("private_spending", 3 * M, "상여")]),
        (("복리후생비", "보통예금", 3 * M, "", "직원 워크숍 리조트"), []),
        (("세금과공과", "보통예금", 3 * M, "", "토지 취득세"), [("acquisition_dues", 3 * M, "유보")]),
        (("보통예금", "잡이익", 3 * M, "", "국세환급가산금"), [("tax_refunds", -3 * M, "기타")]),
        (("보통예금", "법인세환급액", 3 * M), [("tax_refunds", -3 * M, "기타")]),
        (("보통예금", "잡이익", 3 * M, "", "보험료 환급"), []),
        (("단기매매증권평가손실", "단기매매증권", 3 * M), [("valuation", 3 * M, "유보")]),
        (("외상매출금", "외화환산이익", 3 * M), [("valuation", -3 * M, "유보")]),
        (("매도가능증권평가손실", "매도가능증권", 3 * M), []),
        (("미수수익", "이자수익", 3 * M), [("accrued_interest", -3 * M, "유보")]),
    ],
)
def test_entries_that_wait_beside_the_bridge_until_they_are_counted(tmp_path, voucher, pending):
    vouchers = [*BOOKS, ("2025-04-01", *voucher)]
    tax = tax_of_journal(tmp_path, vouchers)
    assert [(line.rule, line.fact.value, line.disposition) for line in tax.bridge.pending] == pending
    for rule, amount, _ in pending:
        counted = tax_of_journal(tmp_path, vouchers, f"counted = {{ {rule} = true }}")
        assert counted.line("income") - tax.line("income") == amount


@pytest.mark.parametrize(
    ("account", "memo", "added"),
    [
        ("법인세추납액", "2023 귀속", M),
        ("잡손실", "세무조사 법인세 추납", M),
        ("지급수수료", "법인세 조정료 납부", 0),
        ("법인세등", "법인세 추납", 0),
    ],
)
def test_back_taxes_are_added_back_where_they_lowered_profit_before_tax(tmp_path, account, memo, added):
    tax = tax_of_journal(tmp_path, [*BOOKS, ("2025-04-01", account, "보통예금", M, "", memo)])
    assert tax["fines"]["add_back"] == added


def test_an_advance_to_nobody_is_told_from_those_to_named_people(tmp_path):
    vouchers = [
        ("2025-04-01", "가지급금", "보통예금", 9 * M, "김대표"),
        ("2025-04-02", "가지급금", "보통예금", 5 * M),
        ("2025-05-01", "보통예금", "가수금", 2 * M, "김대표"),
        ("2025-06-01", "가수금", "보통예금", 2 * M, "김대표"),
    ]
    found = tax_of_journal(tmp_path, [*BOOKS, *vouchers], OVERDRAFT).results["deemed_interest"]
    assert {line.fact.label.ko for line in found.adjustments} == {
        "가지급금 인정이자 (김대표)",
        "가지급금 인정이자 (미지정)",
    }
    netted = found.figures["loans_netted"]
    assert (netted.value, netted.source.label) == (2 * M, "257 가수금")


def test_incomplete_books_still_have_the_interim_payment_due(tmp_path):
    sales = [(f"2025-0{month}-10", "보통예금", "상품매출", 9 * M) for month in (1, 2, 3)]
    tax = tax_of_journal(
        tmp_path, [*sales, ("2025-01-05", "상품", "외상매입금", 20 * M)], "prior_tax = 8_000_000"
    )
    assert tax.bridge is None
    assert tax.deadlines["interim_payment"].amount.value == 4 * M


def test_only_cash_above_the_thresholds_is_pointed_out_for_evidence(tmp_path):
    spent = [
        ("현금", 30_000, ""),
        ("현금", 30_001, ""),
        ("현금", 200_000, "축의금"),
        ("미지급금", 900_000, ""),
    ]
    vouchers = [("2025-04-01", "기업업무추진비", paid, amount, "", memo) for paid, amount, memo in spent]
    assert tax_of_journal(tmp_path, BOOKS + vouchers, SME)["entertainment"]["cash_entertainment"] == 30_001


@pytest.fixture
def public_journal(shared):
    return [
        shared / "books/journal/journal_2024_no_opening.xls",
        shared / "books/balances/opening_balances_2024.xls",
    ]


def test_the_public_journal(public_journal, tmp_path):
    tax = tax_of_files([*public_journal, write(tmp_path, OVERDRAFT, "company.toml")])
    days = M * (35 * 64 + 50 * 110 + 70 * 10 + 65 * 109 + 35 * 33 + 20 * 40)
    assert (tax["deemed_interest"]["balance_days"], tax["deemed_interest"]["add_back"]) == (
        days,
        days * 46 // 366_000,
    )
    assert tax["entertainment"]["spent"] == 6_510_000 + 15_833_010
    assert tax.adjustments("equity_income") == [(50 * M, "기타"), (5 * M, "기타")]
    pending = {line.rule: line.fact.value / M for line in tax.bridge.pending}
    assert {"pensions": -35, "prior_errors": 3, "repairs": 30}.items() <= pending.items()
    assert "No depreciation is booked" in tax.findings["tax_open_items"].message.en
    assert any("missing depreciation" in text.en for text in tax.results["sme_reduction"].confirm)
    assert (tax.line("prepaid"), tax["bad_debts"]["written_off"]) == (-11_842_500, 75 * M)
    assert tax["legal_reserve"]["shortfall"] == 0
    for result in tax.results.values():
        for line in result.adjustments:
            assert all(tax.ledger.select(s.lines).height for s in line.fact.sources() if s.lines)


def test_balances_brought_forward_serve_as_last_years_balance_sheet(shared, public_journal):
    apart = tax_of_files(public_journal)
    together = tax_of_files([shared / "books/journal/journal_2024_with_opening.xls"])
    for rule in ("bad_debts", "pensions", "deemed_interest", "corporate_tax"):
        assert together[rule] == apart[rule]


def test_printed_statements_stand_where_the_ledger_lacks_their_figures(tmp_path):
    printed = (
        "과목,2025-01-01 ~ 2025-12-31\n유동자산,900000000\n가지급금,100000000\n"
        "매출액,1200000000\n접대비,50000000"
    )
    spent = ("2025-04-01", "기업업무추진비", "보통예금", M)
    files = [
        write_journal(tmp_path / "journal.csv", [*BOOKS, spent]),
        write(tmp_path, printed),
        write(tmp_path, OVERDRAFT, "company.toml"),
    ]
    tax = tax_of_files(files)
    assert tax.evidence.has_ledger
    assert (tax["entertainment"]["spent"], tax["deemed_interest"]["add_back"]) == (50 * M, 2_300_000)


def test_without_opening_balances_no_days_are_counted(public_journal):
    tax = tax_of_files(public_journal[:1])
    result = tax.results["deemed_interest"]
    assert (result.status, result.adjustments) == ("not_checked", ())
    assert "opening balances" in result.needs.en
    assert tax.adjustments("equity_income") == [(50 * M, "기타"), (5 * M, "기타")]
    assert not {"legal_reserve", "share_value", "bad_debts"} & tax.results.keys()
    assert tax.results["external_audit"].required is None


def test_the_strained_sample_exercises_the_rules():
    tax = tax_of_files(sample_files("strained"))
    limit = 36 * M + 7_410_735_160 * 3 // 1000
    assert tax.adjustments("entertainment")[1][0] == 88_363_530 - 500_000 - limit
    assert {line.rule for line in tax.bridge.lines} >= {
        "deemed_interest",
        "disallowed_interest",
        "cars",
        "fines",
        "donations",
        "equity_income",
        "opening_reserves",
        "evidence_penalty",
    }
    assert {"sme_reduction", "employment_credit", "investment_credit"} <= tax.results.keys()
    assert tax.results["deemed_interest"].status == "computed"
