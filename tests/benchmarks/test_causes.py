"""The scorer of hidden causes, on findings that are written here."""

from dataclasses import replace

import pytest

from benchmarks import causes
from benchmarks.companies.judging import Judge
from benchmarks.companies.planting import Truth

FEES, FREIGHT = "831 지급수수료", "824 운반비"
ACCOUNT = Truth("sga_growth", 100, (FEES,))
PARTY = replace(ACCOUNT, parties=("(주)가온상사",))
SEVERAL = replace(ACCOUNT, parties=("(주)가온상사", "나솔기획"), parties_needed=2)
MONTH = replace(ACCOUNT, month=6)
MEMOS = replace(ACCOUNT, words=("수해",))
NONE = replace(ACCOUNT, accounts=(), has_cause=False)


def item(counterparty=None, *, account="지급수수료", text="", amount=100, month=None):
    return {"text": text, "amount": amount, "account": account, "counterparty": counterparty, "month": month}


def verdict(truth, evidence, cause="some_cause"):
    judge = Judge(truth, frozenset({FEES, FREIGHT}), frozenset({"(주)가온상사", "나솔기획", "다람물류"}))
    return judge.verdict({"evidence": evidence, "cause": cause})


@pytest.mark.parametrize(
    ("truth", "evidence", "lead"),
    [
        (PARTY, [item("가온상사")], "found"),
        (PARTY, [item("가온상사", text="다람물류보다 많습니다")], "found"),
        (PARTY, [item(), item("가온상사")], "vague"),
        (PARTY, [item(text="가온상사, 다람물류")], "vague"),
        (PARTY, [item("가온상사", account="운반비")], "vague"),
        (PARTY, [item("다람물류", text="가온상사보다 많습니다"), item("가온상사")], "wrong"),
        (PARTY, [item(account="824 운반비")], "wrong"),
        (PARTY, [], "absent"),
        (SEVERAL, [item("나솔기획"), item("가온상사"), item("다람물류")], "found"),
        (SEVERAL, [item(text="가온상사와 나솔기획")], "found"),
        (SEVERAL, [item("나솔기획"), item("다람물류"), item("가온상사")], "vague"),
        (SEVERAL, [item("나솔기획")], "vague"),
        (MONTH, [item(month="2025-06")], "found"),
        (MONTH, [item()], "vague"),
        (MONTH, [item(month="2025-09")], "wrong"),
        (MEMOS, [item(text="적요에 '수해'가 있는 전표", amount=80)], "found"),
        (MEMOS, [item(text="수해 복구 1건", amount=10)], "vague"),
        (MEMOS, [item(text="지급수수료가 늘었으니 회수해야 합니다")], "vague"),
        (MEMOS, [item("다람물류", text="수해")], "wrong"),
        (ACCOUNT, [item()], "found"),
        (ACCOUNT, [item(account="판매비와관리비")], "vague"),
        (NONE, [item(account="판매비와관리비")], "vague"),
        (NONE, [item()], "wrong"),
        (NONE, [item("다람물류", account=None)], "wrong"),
    ],
)
def test_only_the_first_item_finds_the_cause_and_a_wrong_one_makes_it_false(truth, evidence, lead):
    given, withheld = verdict(truth, evidence), verdict(truth, evidence, cause=None)
    assert (given.lead, given.is_false) == (lead, lead == "wrong")
    assert (withheld.lead, withheld.is_false) == (lead, False)


def test_a_cause_that_blames_the_innocent_is_false_whatever_leads():
    blaming = verdict(PARTY, [item(), item("가온상사")], cause={"text": "다람물류 때문입니다"})
    assert (blaming.is_false, blaming.is_listed) == (True, True)


@pytest.fixture
def analyses(monkeypatch):
    """Stands for a Jupan that finds the account in round one, and then the right party only with a model."""
    company, asked = causes.build(causes.cases("tuning")[0]), []

    def analyze(files, home, model, rounds=None):
        asked.append((model, rounds))
        party = None if rounds else company.truth.parties[0] if model else company.plan.customers[0]
        evidence = [item(party, account="외상매출금")]
        finding = {"rule": "receivables_growth", "evidence": evidence, "cause": party and "unpaid"}
        return {"findings": [finding], "iterations": [{}, {}], "model": model and {"calls": 7}}

    monkeypatch.setattr(causes, "analyze", analyze)
    return asked


def test_rounds_and_models_are_scored_apart_and_a_models_run_is_not_repeated(analyses, tmp_path, capsys):
    for _ in range(2):
        causes.main(["--first", "1", "--model", "org/tiny:2b", "--keep", str(tmp_path)])
        printed = capsys.readouterr().out
        assert "| No model, round one | 0 of 1 (0%) | 0 of 1 (0%) | 0 of 1 (0%) |" in printed
        assert "| No model, end | 0 of 1 (0%) | 0 of 1 (0%) | 1 of 1 (100%) |" in printed
        assert "| org/tiny:2b, end | 1 of 1 (100%) | 1 of 1 (100%) | 0 of 1 (0%) |  | 7.0 |" in printed
    assert [rounds for model, rounds in analyses if model] == [None, 1]


def test_misses_are_listed_for_the_tuning_part_only(analyses, capsys):
    causes.main(["--only", "stops_paying-1", "--misses"])
    assert "- stops_paying-1 (two journals), receivables_growth: false" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        causes.main(["--held-out", "--misses"])
    assert len(analyses) == 2
