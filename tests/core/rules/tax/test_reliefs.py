"""Who gets which relief, at what rate, and which go together."""

import pytest

from tests.support.clients import M
from tests.support.tax import PROFIT, SMALL_MAKER, SME, tax_of


@pytest.mark.parametrize(
    ("outgrew", "year", "is_sme", "minimum"),
    [
        (2020, 2023, True, 7),
        (2020, 2024, False, 8),
        (2018, 2025, False, 9),
        (2016, 2025, False, 10),
        (2024, 2026, True, 7),
    ],
)
def test_the_grace_period_and_the_minimum_tax_after_it(tmp_path, outgrew, year, is_sme, minimum):
    tax = tax_of(tmp_path, {PROFIT: 100}, f"outgrew_sme = {outgrew}", year)
    assert (tax.results["sme"].required, tax.line("minimum_tax")) == (is_sme, minimum * M)


@pytest.mark.parametrize(
    ("industry", "small", "region", "year", "percent"),
    [
        ("G46", "true", "other", 2025, 10),
        ("제조업", "true", "과밀억제권역", 2025, 20),
        ("C", "false", "other", 2025, 15),
        ("G", "false", "other", 2025, 5),
        ("C", "false", "capital", 2025, 0),
        ("J62", "false", "capital", 2022, 10),
        ("J62", "false", "capital", 2023, 0),
        ("J58113", "false", "capital", 2025, 10),
        ("I5611", "true", "other", 2025, 0),
    ],
)
def test_the_rates_of_the_sme_reduction(tmp_path, industry, small, region, year, percent):
    profile = f'{SME}industry = "{industry}"\nsmall_enterprise = {small}\nregion = "{region}"'
    tax = tax_of(tmp_path, {PROFIT: 1000}, profile, year)
    assert tax.bridge.reliefs == tax.bridge.possible_reliefs == tax.line("tax") * percent // 100


def test_a_relief_with_open_facts_is_possible_and_not_taken(tmp_path):
    tax = tax_of(tmp_path, {"매출액": 5000, PROFIT: 1000}, SME + 'industry = "C"')
    assert (tax.bridge.reliefs, tax.bridge.possible_reliefs) == (0, 51 * M)
    result = tax.results["sme_reduction"]
    assert (result.status, result.blocked_by) == ("not_checked", ("small_enterprise", "region"))
    assert "감가상각의제" in tax.findings["tax_reliefs"].message.ko


@pytest.mark.parametrize(("invested", "taken"), [(100, "sme_reduction"), (800, "investment_credit")])
def test_the_better_of_two_exclusive_reliefs_is_taken(tmp_path, invested, taken):
    tax = tax_of(tmp_path, {PROFIT: 1000}, SMALL_MAKER + f"investments = {{ 2025 = {invested * M} }}")
    assert {line.key for line in tax.bridge.lines} & {"sme_reduction", "investment_credit"} == {taken}
    assert "cannot be combined" in tax.results["reliefs"].assumptions[0].en


@pytest.mark.parametrize(("founded", "together"), [("2024-12-31", True), ("2025-01-01", False)])
def test_a_startup_founded_from_2025_cannot_add_the_employment_credit(tmp_path, founded, together):
    staff = "staff = [{ year = 2025, total = 5, young = 0 }, { year = 2026, total = 6, young = 0 }]"
    tax = tax_of(
        tmp_path, {PROFIT: 1000}, f'{SMALL_MAKER}founded = {founded}\nstartup = "일반"\n{staff}', 2026
    )
    assert tax.bridge.reliefs == 90 * M + 7 * M * together
    for key in ("startup_reduction", "sme_reduction"):
        assert "법인세법 시행령 제30조" in [article.citation.ko for article in tax.results[key].articles]


@pytest.mark.parametrize(
    ("founded", "startup", "region", "percent"),
    [
        ("2025-06-01", "youth", "capital", 100),
        ("2026-01-01", "youth", "capital", 75),
        ("2026-01-01", "ordinary", "capital", 25),
        ("2025-06-01", "ordinary", "overcrowded", 0),
        ("2025-06-01", "venture", "overcrowded", 50),
        ("2016-01-01", "youth", "other", 0),
    ],
)
def test_the_rates_of_the_startup_reduction(tmp_path, founded, startup, region, percent):
    profile = f'{SME}industry = "I561"\nfounded = {founded}\nstartup = "{startup}"\nregion = "{region}"'
    tax = tax_of(tmp_path, {PROFIT: 1000}, profile, 2026)
    assert tax.bridge.reliefs == min(180 * M * percent // 100, 180 * M if percent == 100 else 110 * M)


def test_a_fall_in_staff_ends_the_old_credit_and_warns_of_the_clawback(tmp_path):
    rows = ", ".join(
        f"{{ year = {y}, total = {n}, young = 0 }}" for y, n in ((2023, 10), (2024, 14), (2025, 13))
    )
    result = tax_of(tmp_path, {PROFIT: 900}, f'{SME}region = "other"\nstaff = [{rows}]').results[
        "employment_credit"
    ]
    assert not result.figures
    assert "clawback" in result.confirm[0].en


@pytest.mark.parametrize(
    ("earlier", "incremental"), [((0, 0, 0, 50), True), ((0, 0, 90, 50), False), ((0, 0, 0, 0), False)]
)
def test_research_is_averaged_over_the_years_that_had_any(tmp_path, earlier, incremental):
    costs = ", ".join(f"{year} = {cost * M}" for year, cost in enumerate([*earlier, 200], 2021))
    found = tax_of(tmp_path, {PROFIT: 900}, f"{SME}research_lab = true\nresearch = {{ {costs} }}")[
        "research_credit"
    ]
    assert found["amount"] == (75 if incremental else 50) * M


def test_research_on_a_listed_technology(tmp_path):
    profile = SME + "research_lab = true\nnew_growth_research = 100_000_000"
    assert tax_of(tmp_path, {"매출액": 6000, PROFIT: 900}, profile).line("research_credit") == -35 * M


def test_investment_in_the_overcrowded_zone_is_not_taken_unasked(tmp_path):
    profile = SME + 'industry = "I561"\nregion = "overcrowded"\ninvestments = { 2025 = 100_000_000 }\n'
    assert [
        tax_of(tmp_path, {PROFIT: 900}, profile + more).bridge.reliefs
        for more in (
            "",
            "industrial_zone = false",
            "industrial_zone = true",
            "counted = { investment_credit = true }",
        )
    ] == [0, 0, 12 * M, 12 * M]


def test_a_credit_that_would_carry_far_more_forward_is_pointed_out(tmp_path):
    profile = SMALL_MAKER + "investments = { 2025 = 100_000_000 }\n"
    tax = tax_of(tmp_path, {PROFIT: 100}, profile)
    assert tax.line("sme_reduction") == -2_700_000
    assert "costs ₩400,000 more this year, and carries ₩10.0 million" in tax.results["reliefs"].confirm[0].en
    chosen = tax_of(tmp_path, {PROFIT: 100}, profile + "counted = { sme_reduction = false }")
    assert (chosen.line("rural_tax"), chosen["reliefs"]["carried_forward"]) == (400_000, 10 * M)
