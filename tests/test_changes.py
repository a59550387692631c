"""Month over month: a month's files are added to a client whose report was signed."""

import pytest

from app.workbench import Workbench
from core.changes.baseline import Baseline
from core.changes.compare import compare
from core.changes.gauges import GAUGES
from core.report.document import Table
from core.signals.measures import measure
from core.signoff.desk import Desk
from tests.support.clients import analyze, client_of, review_of, reviewed, sample_client
from tests.support.office import LENT, LOAN, REPAID, add_month, fine, write_sound_books


def kinds(before, now):
    return {change.rule: change.kind for change in compare(Baseline.of_run("run", *before), *now).findings}


def sheet(folder, liabilities, current_assets=900):
    rows = {"유동자산": current_assets, "자산총계": 2000, "유동부채": 500, "부채총계": liabilities}
    if current_assets is None:
        del rows["유동자산"]
    client = client_of(folder, rows | {"자본총계": 2000 - liabilities, "매출액": 3000, "당기순이익": 10})
    return client, review_of(client)


@pytest.mark.parametrize(
    ("then", "now", "kind"),
    [
        (800, 1400, "new"),
        (1400, 1500, "worse"),
        (1500, 1400, "better"),
        (1400, 800, "resolved"),
        (1400, 1402, "unchanged"),
        (1598, 1602, "worse"),  # a small move, but past 400%
    ],
)
def test_a_ratio_is_followed_by_its_level(tmp_path, then, now, kind):
    assert kinds(sheet(tmp_path, then), sheet(tmp_path, now))["debt_ratio"] == kind


def test_what_cannot_be_checked_again_is_never_resolved(tmp_path):
    assert kinds(sheet(tmp_path, 800, 400), sheet(tmp_path, 800, None))["current_ratio"] == "unchecked"


@pytest.mark.parametrize(
    ("loss", "kind"), [(10_000_000, "unchanged"), (30_000_000, "worse"), (1_000_000, "better")]
)
def test_a_year_to_date_loss_is_followed_by_the_month(tmp_path, loss, kind):
    def rent(month_loss):
        return (18, "임차료", "보통예금", 12_000_000 + month_loss, "예시빌딩", "임차료")

    add_month(tmp_path, 1, rent(10_000_000))
    before = reviewed(add_month(tmp_path, 2, rent(10_000_000)))
    assert kinds(before, reviewed(add_month(tmp_path, 3, rent(loss))))["operating_loss"] == kind


@pytest.mark.parametrize(("amount", "kind"), [(400_000, "unchanged"), (2_000_000, "worse")])
def test_faults_are_worse_only_when_they_come_faster(tmp_path, amount, kind):
    before = reviewed(add_month(tmp_path, 1, fine(400_000)))
    assert kinds(before, reviewed(add_month(tmp_path, 2, fine(amount))))["fines"] == kind


def test_a_corrected_entry_is_resolved_in_books_that_lack_only_their_closing_entries(tmp_path):
    before = reviewed(add_month(tmp_path, 1, fine(400_000), closed=False))
    add_month(tmp_path, 1, closed=False)
    now = reviewed(add_month(tmp_path, 2, closed=False))
    assert now[0].current.is_incomplete
    assert kinds(before, now)["fines"] == "resolved"


def test_a_fault_is_not_resolved_by_books_that_do_not_reach_it(tmp_path):
    before = reviewed(add_month(tmp_path / "january", 1, fine(400_000)))
    for files in (
        add_month(tmp_path / "february alone", 2),
        add_month(tmp_path / "next year", 1, year=2026),
        list(write_sound_books(tmp_path / "no journal", "다온유통").iterdir()),
    ):
        assert kinds(before, reviewed(files))["fines"] == "unchecked"


def test_each_gauge_follows_a_measure_that_exists():
    named = {gauge.measure for gauge in GAUGES.values()} - {None}
    assert named <= measure(sample_client("strained")).keys()


async def signed(files, *dismissed):
    analysis = await analyze(files)
    desk = Desk(Workbench().folder, analysis)
    for rule in dismissed:
        desk.decide("finding", rule, "dismissed", reason="Known")
    desk.sign("김세무", acknowledged=True)
    return analysis


async def test_a_new_month_shows_what_moved_and_what_came_of_the_actions(tmp_path):
    january = await signed(add_month(tmp_path / "books", 1, fine(400_000), LENT))
    assert january.to_json()["changes"] is None
    assert "Changes since" not in january.to_json()["report_markdown"]

    february = await analyze(add_month(tmp_path / "books", 2, fine(2_000_000), REPAID))
    result = february.to_json()
    changes = result["changes"]
    assert (changes["run_id"], changes["months_added"]) == (january.run_id, 1)
    (worse,) = (change for change in changes["worse"] if change["rule"] == "fines")
    assert (worse["figure"]["before"], worse["figure"]["now"]) == (400_000, 2_000_000)
    loan = next(action for action in changes["actions"] if action["rule"] == "related_party_loans")
    assert loan["effect"] in ("improved", "resolved")
    assert (loan["figure"]["before"], loan["figure"]["now"]) == (LOAN, 0)
    assert "Changes since the last report" in result["report_markdown"]

    document = february.document("ko")
    table = next(b for b in document.blocks if isinstance(b, Table) and "장부상 변동" in b.header)
    marks = next(row.cells[2].text.marks for row in table.rows if "200만 원" in str(row.cells[2].text))
    then, now = ([source for _, source in document.figures_read(mark.target)] for mark in marks[:2])
    assert [source.file for source in then] == ["review.json"]
    assert any("02.csv" in source.file for source in now)


async def test_only_this_clients_signed_reports_of_no_later_period_count(tmp_path):
    january = add_month(tmp_path / "books", 1)
    await analyze(january)
    february = await signed(add_month(tmp_path / "books", 2))
    other = list(write_sound_books(tmp_path / "other", "가온상사").iterdir())
    for analysis in (february, await analyze(january), await analyze(other)):
        assert analysis.state["changes"] is None


async def test_a_dismissed_finding_is_no_change_until_it_grows(tmp_path):
    def books(liabilities):
        return list(write_sound_books(tmp_path / "books", "가온상사", liabilities=liabilities).iterdir())

    await signed(books(1400), "debt_ratio")
    same = (await analyze(books(1400))).state["changes"]
    assert (same.risk, "debt_ratio" in [change.rule for change in same.findings]) == (same.risk_before, False)
    grown = (await analyze(books(1700))).state["changes"]
    assert (grown.risk, grown.of_kind("worse")[0].rule) == ("high", "debt_ratio")
