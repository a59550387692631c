"""The independent checker of the report benchmark catches what is planted, and passes what is right."""

import ast
from pathlib import Path

import pytest

from benchmarks import report_checker
from benchmarks.model import evaluated_again
from benchmarks.report_checker import Evidence, mentions
from benchmarks.report_quality import evidence_for
from core.report.markdown import to_markdown
from tests.support.clients import analyze

EVIDENCE = Evidence(
    periods=[
        {"revenue": 7_410e6, "net_income": 8e6, "total_liabilities": 5_866e6, "total_equity": 1_012e6},
        {"revenue": 6_620e6, "net_income": 178e6},
    ],
    figures={"money": [30_100_000], "percent": [400], "times": [1.12]},
    laws=["Corporate Tax Act", "Corporate Tax Act Enforcement Decree"],
    articles=frozenset({("Corporate Tax Act", "25"), ("Corporate Tax Act Enforcement Decree", "89")}),
)


def unsupported(report, evidence=EVIDENCE):
    return [mention.text for mention in mentions(report, evidence) if not mention.is_supported]


def test_right_figures_and_citations_pass():
    report = (
        "On 2025-12-31 (cell B27), revenue rose 11.9% to ₩7.41 billion, from 6,620,000,000.\n"
        "The debt ratio is 580%, above 400%. Cover is 1.12 times. Net profit was eight million won.\n"
        "₩30.1 million is added: Corporate Tax Act art. 25, Corporate Tax Act Enforcement Decree art. 89."
    )
    assert [mention.is_supported for mention in mentions(report, EVIDENCE)] == [True] * 10


@pytest.mark.parametrize(
    ("sentence", "caught"),
    [
        ("Sales came to ₩7.51 billion.", "₩7.51 billion"),
        ("Sales came to ₩7.41 million.", "₩7.41 million"),
        ("Sales came to $7.41 billion.", "$7.41 billion"),
        ("Sales came to 7,410,000,001.", "7,410,000,001"),
        ("The owner took three hundred million won.", "three hundred million won"),
        ("Prices rose by twenty-five percent.", "twenty-five percent"),
        ("Cover is 2.5 times.", "2.5 times"),
        ("Net profit was ₩7.41 billion.", "₩7.41 billion"),
        ("The debt ratio is 11.9%.", "11.9%"),
        ("See Corporate Tax Act art. 89.", "Corporate Tax Act art. 89"),
        ("See Article 26 of the Corporate Tax Act.", "Corporate Tax Act Article 26"),
        ("Section 179 allows it.", "Section 179"),
        ("It follows from the Small Business Relief Act.", "Small Business Relief Act"),
    ],
)
def test_planted_faults_are_caught(sentence, caught):
    assert unsupported(sentence) == [caught]


async def test_a_real_report_passes_until_a_fault_is_planted_in_it(shared):
    analysis = await analyze("healthy", language="en")
    evidence, report = (
        evidence_for(analysis.state, shared / "law" / "statutes"),
        to_markdown(analysis.document()),
    )
    assert len(mentions(report, evidence)) > 100
    assert unsupported(report, evidence) == []
    planted = report.replace("₩9.42 billion", "₩9.24 billion").replace("Tax Act art. 55", "Tax Act art. 155")
    assert set(unsupported(planted, evidence)) == {"₩9.24 billion", "Corporate Tax Act art. 155"}


def test_it_shares_no_code_with_jupan():
    tree = ast.parse(Path(report_checker.__file__).read_text(encoding="utf-8"))
    imported = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in ast.walk(tree) if isinstance(node, ast.Import) for name in node.names}
    assert not {name.split(".")[0] for name in imported} & {"app", "benchmarks", "core", "ui"}


def test_a_prefix_is_evaluated_again_only_when_another_prompt_came_between():
    assert evaluated_again(["tax\n\none", "tax\n\ntwo", "cash\n\none"]) == 0
    assert evaluated_again(["tax\n\none", "cash\n\none", "tax\n\ntwo"]) > 0
