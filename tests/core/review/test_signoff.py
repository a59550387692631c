import json

import pytest

from app.workbench import Workbench
from core.base.notices import JupanError
from core.report.markdown import to_markdown
from core.review.rounds import Claim
from core.runs.analysis import Analysis
from core.runs.reviewing import ReportReview
from core.store.documents import read_body, write_body
from core.store.reviews import add_paragraph
from tests.support.clients import M, analyze, write
from tests.support.reports import untraced


def books(folder, liabilities=500, month=6, assets=None):
    rows = {
        "자산총계": assets or liabilities + 100,
        "부채총계": liabilities,
        "자본총계": 100,
        "매출액": 100 * month,
    }
    rows |= {"유동자산": 300, "유동부채": 200, "영업이익": 5 * month, "당기순이익": 4 * month}
    lines = [f"회사명: 견본상사\n과목,2025-01-01 ~ 2025-{month:02}-{30 if month == 6 else 31}"]
    return [write(folder, "\n".join(lines + [f"{name},{amount * M}" for name, amount in rows.items()]))]


async def review_of(files, **request):
    return ReportReview(Workbench().folder, (await analyze(files, **request)).record)


async def with_commentary(files):
    """A review with a summary, and with commentary on a finding as release 0.1 stored it."""
    review = await review_of(files)
    claim = Claim(finding="debt_ratio", area="stability", round=1, meaning="It borrowed.", action="Repay.")
    return ReportReview(review.folder, review.record.model_copy(update={"accepted": {"debt_ratio": claim}}))


def report(review, **kind):
    return to_markdown(Analysis(review.record, review.folder).document(**kind))


async def test_a_dismissed_finding_stays_quiet_next_month_unless_it_has_grown(tmp_path):
    june = await review_of(books(tmp_path))
    assert "Overall risk: high" in report(june)
    with pytest.raises(JupanError, match="Give a reason"):
        june.decide("finding", "debt_ratio", "dismissed", reason=" ")
    june.decide("finding", "debt_ratio", "dismissed", reason="Owed to the parent")
    assert "Overall risk: high" not in report(june)
    assert ("Owed to the parent" in report(june), "Owed to the parent" in report(june, edition="owner")) == (
        True,
        False,
    )

    july = await review_of(books(tmp_path, 520, month=7))
    assert "debt_ratio" not in july.reviewed().entries
    assert Analysis(july.record, july.folder).to_json()["review"]["risk_level"] != "high"
    august = await review_of(books(tmp_path, 600, month=8))
    assert "shown again because it has grown" in report(august)
    assert "Overall risk: high" in report(august)
    july.undo("finding", "debt_ratio")
    assert "debt_ratio" in july.reviewed().entries


async def test_an_edit_survives_a_rerun_until_its_figures_change(tmp_path):
    review = await review_of(books(tmp_path))
    _, _, action = review.wording("finding", "debt_ratio", "en")
    review.decide("finding", "debt_ratio", "edited", text="Debt is 500.0% of equity.", action=action)
    again = await review_of(books(tmp_path))
    assert "Debt is 500.0% of equity." in report(again)
    assert untraced(Analysis(again.record, again.folder).document()) == []
    assert action not in report(again, language="ko")

    corrected = await review_of(books(tmp_path, 450))
    assert "450.0%" in corrected.wording("finding", "debt_ratio", "en")[1]
    assert "The figures have changed since this was written" in report(corrected)
    assert "500.0%" not in report(corrected, edition="owner")


async def test_model_text_is_marked_until_it_is_accepted_edited_or_dismissed(tmp_path, ollama):
    review = await with_commentary(books(tmp_path))
    waiting = review.reviewed().unreviewed
    assert report(review).count("AI suggestion") + report(review).count("AI summary") == waiting >= 2
    review.decide("commentary", "debt_ratio", "edited", text="The parent funds it.")
    review.decide("summary", "", "accepted")
    again = await with_commentary(books(tmp_path))
    assert again.reviewed().unreviewed == waiting - 2
    assert all(words in report(again) for words in ("Possible cause: The parent funds it.", "Our view"))
    again.decide("commentary", "debt_ratio", "dismissed", reason="Said already")
    assert "The parent funds it." not in report(again)

    added = add_paragraph(again.folder, again.record, "An answer.", by_model=True)
    assert "Written by AI" in report(again)
    again.accept_addition(added.id)
    assert "Written by AI" not in report(again)


async def test_a_models_words_reach_the_owner_and_the_signed_report_only_as_accepted(tmp_path, ollama):
    review = await with_commentary(books(tmp_path))
    add_paragraph(review.folder, review.record, "A remark.", by_model=True)
    proposed = review.reviewed()
    meaning, summary = proposed.entries["debt_ratio"].commentary.text, proposed.summary.text

    def printed(review, **kind):
        return [
            words
            for words in (meaning, summary, "A remark.", "Gibberish.")
            if words in report(review, **kind)
        ]

    assert (printed(review), printed(review, edition="owner")) == ([meaning, summary, "A remark."], [])
    review.decide("summary", "", "accepted")
    assert printed(review, edition="owner") == [summary]
    reworded = ReportReview(review.folder, review.record.model_copy(update={"summary": "Gibberish."}))
    assert ("Gibberish." in printed(reworded), printed(reworded, edition="owner")) == (True, [])
    review.sign("Sample")
    assert (printed(review), printed(review, edition="owner")) == ([summary], [summary])
    review.withdraw_signature()
    assert meaning in printed(review)


async def test_a_signed_report_stays_as_it_was_and_the_next_is_compared_with_it(tmp_path):
    june = await review_of(books(tmp_path, 150))
    june.write("No contract.", title="Director's rent", severity="violation", area="tax", amount=7 * M)
    assert all(words in report(june) for words in ("Draft", "Overall risk: high", "₩7.0 million"))
    june.sign("Sample")
    signed = report(june)
    assert ("Draft" in signed, "Signed by Sample" in signed) == (False, True)
    with pytest.raises(JupanError, match="is signed"):
        june.write("More")
    rerun = await review_of(books(tmp_path, 150))
    rerun.write("Afterthought")
    assert ("Draft" in report(rerun), report(june)) == (True, signed)

    july = await review_of(books(tmp_path, 500, month=7))
    assert "Changes since the last report" in report(july)
    assert "150.0% → 500.0%" in report(july, edition="owner")
    assert untraced(Analysis(july.record, july.folder).document()) == []
    june.withdraw_signature()
    assert "Draft" in report(june)


async def test_a_damaged_review_is_named_and_never_saved_over(tmp_path):
    review = await review_of(books(tmp_path))
    review.write("Mine")
    client = review.record.reviewed_as
    write_body(review.folder, "review", client, "{broken", client)
    assert "is damaged" in report(review)
    with pytest.raises(JupanError, match="is damaged"):
        review.write("More")
    assert read_body(review.folder, "review", client) == "{broken"


def test_the_review_on_the_command_line(jupan, tmp_path):
    (file,) = books(tmp_path, assets=900)
    assert jupan("analyze", file, "--no-model")[0] == 1
    assert "Only a finished report" in jupan("review", "sign", "last", "--signer", "Sample")[2]
    assert jupan("analyze", file, "--no-model", "--allow-unbalanced", "--edition", "owner")[0] == 0
    assert "not a picture" in jupan("firm", "--logo", file)[2]
    assert "Firm: 견본세무회계" in jupan("firm", "--name", "견본세무회계", "--signer", "Sample")[1]

    assert "It has: debt_ratio" in jupan("review", "dismiss", "last", "nothing", "--reason", "x")[2]
    assert jupan("review", "edit", "last", "debt_ratio", "--action", "Raise capital.")[0] == 0
    assert jupan("review", "add", "last", "Call us.", "--amount", "5")[0] == 1
    assert jupan("review", "add", "last", "Call us.")[0] == 0
    items = json.loads(jupan("review", "show", "last", "--json")[1])["items"]
    assert (items[0]["item"], items[0]["choice"], items[-1]["title"]) == ("debt_ratio", "edited", "Call us.")
    assert jupan("review", "undo", "last", items[-1]["item"])[0] == 0

    status, _, message = jupan("review", "sign", "last")
    assert (status, "must be acknowledged" in message) == (1, True)
    assert jupan("review", "sign", "last", "--acknowledge")[0] == 0
    assert "Signed by Sample" in jupan("review", "show", "last")[1]
    assert jupan("report", "last", "--lang", "ko", "--out", tmp_path / "signed.md")[0] == 0
    text = (tmp_path / "signed.md").read_text(encoding="utf-8")
    assert all(
        words in text for words in ("견본세무회계", "Sample 서명", "Raise capital.", "장부의 문제를 확인한")
    )
    assert "Call us." not in text
    status, output, _ = jupan("report", "last", "--monthly", "--json")
    assert (status, json.loads(output)["status"]) == (1, "error")
