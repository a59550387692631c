import pytest

from core.books.identity import Identity, business_number_in, companies_among


@pytest.mark.parametrize(
    "spelling", ["（주）한빛", "㈜한빛", "한빛 주식회사", "주식 회사 한 빛", "한빛", "주)한빛"]
)
def test_spellings_of_one_company_match(spelling):
    assert Identity("(주)한빛").matches(Identity(spelling))


@pytest.mark.parametrize("other", ["유한회사 한빛", "(유)한빛", "(주)한빛산업"])
def test_another_legal_form_or_name_is_another_company(other):
    assert Identity("(주)한빛").matches(Identity(other)) is False


def test_a_number_outranks_the_name():
    assert Identity("(주)한빛", "111-81-11111").matches(Identity("(주)새빛", "111-81-11111"))
    assert Identity("(주)한빛", "111-81-11111").matches(Identity("(주)한빛", "222-86-22222")) is False
    assert Identity("한빛", stock_code="900001").matches(Identity("한빛", stock_code="900002")) is False


def test_what_the_files_say_of_one_company_is_put_together():
    given = [Identity("한빛", "111-81-11111"), Identity("(주)한빛"), Identity()]
    assert set(companies_among(given).values()) == {Identity("(주)한빛", "111-81-11111")}


def test_a_name_that_fits_two_companies_joins_neither():
    given = [Identity("한빛"), Identity("(주)한빛"), Identity("유한회사 한빛"), Identity()]
    assert companies_among(given) == {identity: identity for identity in given}


@pytest.mark.parametrize(
    "line", ["사업자등록번호 : 111-81-11111", "사업자번호 1118111111", "(주)한빛(111-81-11111)"]
)
def test_a_business_number_is_found_in_a_title(line):
    assert business_number_in(["분개장", "2024-01-01 ~ 2024-12-31", line]) == "111-81-11111"
