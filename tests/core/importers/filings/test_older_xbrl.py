"""DART's XBRL until 2023, whose linkbases list only what the company changed in DART's taxonomy."""

import io
import random
import zipfile

import pytest
from lxml import etree

from tests.support.readings import Read, zipped

AXIS = "ifrs-full:ConsolidatedAndSeparateFinancialStatementsAxis"
SPACES = 'xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink"'
YEAR = "<startDate>2021-01-01</startDate><endDate>2021-12-31</endDate>"
BALANCES = {
    "ifrs-full:Assets": 1000,
    "ifrs-full:CurrentAssets": 600,
    "ifrs-full:NoncurrentAssets": 400,
    "ifrs-full:Liabilities": 450,
    "ifrs-full:CurrentLiabilities": 250,
    "ifrs-full:NoncurrentLiabilities": 200,
    "ifrs-full:Equity": 550,
    "ifrs-full:CashAndCashEquivalents": 90,
    "ifrs-full:Inventories": 70,
    "ifrs-full:ShorttermBorrowings": 30,
    "dart:BondsIssued": 110,
    "dart:BondsIssuedNominalValue": 115,
    "dart:CashAndCashEquivalentsAtBeginningOfPeriodCf": 61,
    "own:udf_BS_1_CurrentLiabilities": 20,
    "own:udf_BS_2_NoncurrentAssets": 13,
    "own:udf_BS_3_Inventories": 70,
}
FLOWS = {
    "ifrs-full:Revenue": 2000,
    "ifrs-full:CostOfSales": 1500,
    "ifrs-full:GrossProfit": 500,
    "dart:TotalSellingGeneralAdministrativeExpenses": 300,
    "ifrs-full:DistributionCosts": 40,
    "dart:OperatingIncomeLoss": 160,
    "ifrs-full:ProfitLoss": 120,
    "ifrs-full:DividendsPaid": 15,
    "ifrs-full:CashFlowsFromUsedInOperatingActivities": 140,
    "ifrs-full:InterestPaidClassifiedAsOperatingActivities": 6,
}
LABELS = {
    "own_udf_BS_1_CurrentLiabilities": "유동성장기부채",
    "own_udf_BS_2_NoncurrentAssets": "매출채권",
    "own_udf_BS_3_Inventories": "제품",
    "ifrs-full_DistributionCosts": "물류비",
}
CHANGES = {
    "D210005": [
        ("ifrs-full_CurrentLiabilities", "own_udf_BS_1_CurrentLiabilities", "optional"),
        ("ifrs-full_CurrentAssets", "dart_ShortTermPrepaidConstructionCosts", "prohibited"),
        ("ifrs-full_NoncurrentAssets", "own_udf_BS_2_NoncurrentAssets", "optional"),
        ("ifrs-full_Inventories", "own_udf_BS_3_Inventories", "optional"),
    ],
    "D310005": [("ifrs-full_IncomeStatementAbstract", "ifrs-full_OtherIncome", "prohibited")],
    "D520005": [("ifrs-full_CashFlowsFromUsedInOperatingActivities", "ifrs-full_ProfitLoss", "optional")],
}


def instance(balances, flows):
    def context(name, period, more=""):
        member = f'<d:explicitMember dimension="{AXIS}">ifrs-full:SeparateMember</d:explicitMember>'
        entity = "<entity><identifier>00000001</identifier></entity>"
        scenario = f"<scenario>{member}{more}</scenario>"
        return f'<context id="{name}">{entity}<period>{period}</period>{scenario}</context>'

    facts = [(n, "end", v) for n, v in balances.items()] + [(n, "year", v) for n, v in flows.items()]
    facts += [(name, "earnings", flows[name]) for name in ("ifrs-full:DividendsPaid",) if name in flows]
    component = '<d:explicitMember dimension="ifrs-full:ComponentsOfEquityAxis">x</d:explicitMember>'
    return (
        '<xbrl xmlns="urn:x" xmlns:d="urn:d" xmlns:ifrs-full="urn:i" xmlns:dart="urn:k" xmlns:own="urn:o">'
        + context("end", "<instant>2021-12-31</instant>")
        + context("year", YEAR)
        + context("earnings", YEAR, component)
        + '<unit id="KRW"><measure>iso4217:KRW</measure></unit>'
        + "".join(f'<{n} contextRef="{at}" unitRef="KRW">{v}</{n}>' for n, at, v in sorted(facts))
        + "</xbrl>"
    )


def locator(name):
    return f'<link:loc xlink:href="t.xsd#{name}" xlink:label="Loc_{name}"/>'


def filing(balances=BALANCES, flows=FLOWS, labels=LABELS, folder=""):
    links = "".join(
        f'<link:presentationLink xlink:role="urn:dart_2019-10-01_role-{role}">'
        + "".join(
            f"{locator(parent)}{locator(child)}"
            f'<link:presentationArc xlink:from="Loc_{parent}" xlink:to="Loc_{child}" order="1" use="{use}"/>'
            for parent, child, use in arcs
        )
        + "</link:presentationLink>"
        for role, arcs in CHANGES.items()
    )
    named = "".join(
        f'{locator(name)}<link:labelArc xlink:from="Loc_{name}" xlink:to="L_{name}"/><link:label '
        f'xlink:role="http://www.xbrl.org/2003/role/label" xlink:label="L_{name}">{label}</link:label>'
        for name, label in labels.items()
    )
    return {
        f"{folder}00000001_2011-04-30.xbrl": instance(balances, flows),
        f"{folder}ifrs_for_1\\dimensions\\pre_1.xml": f"<link:linkbase {SPACES}>{links}</link:linkbase>",
        f"{folder}labels\\": "",
        f"{folder}labels\\lab_1-ko.xml": f"<link:linkbase {SPACES}><link:labelLink>{named}"
        "</link:labelLink></link:linkbase>",
    }


def test_the_lines_that_the_company_left_unchanged_are_read_too():
    read = Read(zipped(filing()))
    assert read.values() == {
        "total_assets": 1000,
        "current_assets": 600,
        "non_current_assets": 400,
        "total_liabilities": 450,
        "current_liabilities": 250,
        "non_current_liabilities": 200,
        "total_equity": 550,
        "cash": 90,
        "inventories": 70,
        "borrowings": 160,
        "short_term_borrowings": 50,
        "revenue": 2000,
        "cost_of_sales": 1500,
        "gross_profit": 500,
        "sga": 300,
        "operating_income": 160,
        "net_income": 120,
        "cash_flow_net_income": 120,
        "operating_cash_flow": 140,
    }
    assert (read.periods, read.statements[0].scope, read.notices) == (
        ["2021-01-01~2021-12-31"],
        "separate",
        [],
    )
    statement = read.statements[0]
    assert {line.value for line in statement.income_lines} == {2000, 1500, 500, 300, 40, 160, 120}
    assert "물류비" in {line.key for line in statement.income_lines}
    assert 61 not in {line.value for line in statement.balance_lines}


def test_each_filing_in_a_zip_has_the_labels_of_its_own_folder():
    other = filing(labels=LABELS | {"own_udf_BS_1_CurrentLiabilities": "예수금"}, folder="b\\")
    parts = Read(zipped(filing(folder="a\\") | other)).reading.parts
    assert [p.mapped.values["borrowings"].value for p in parts if "borrowings" in p.mapped.values] == [
        160,
        140,
    ]


@pytest.mark.parametrize("flows", [{}, {"own:udf_IS_1": 7}])
def test_a_statement_that_gives_no_figures_is_named(flows):
    read = Read(zipped(filing(flows=flows | {"ifrs-full:CashFlowsFromUsedInOperatingActivities": 140})))
    assert (read.values("total_assets"), read.problems) == ([1000], ["statement_not_read"])
    assert "(separate income statement)" in read.message("statement_not_read")


@pytest.mark.parametrize("share_unchanged", [0.3, 0.7, 1])
def test_a_real_filing_gives_the_same_totals_with_only_its_changes_listed(shared, share_unchanged):
    data = (shared / "books/dart_xbrl/hansol_2025h1_xbrl.zip").read_bytes()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = next(name for name in members if name.endswith("_pre.xml"))
    root, chance = etree.fromstring(members[name]), random.Random(1)
    arcs = list(root.iter("{*}presentationArc"))
    for arc in arcs[1:]:
        if "entity" not in arc.get("{http://www.w3.org/1999/xlink}to") and chance.random() < share_unchanged:
            arc.getparent().remove(arc)
    arcs[0].set("use", "prohibited")
    whole, changed = Read(data), Read(zipped(members | {name: etree.tostring(root)}))
    assert (changed.periods, changed.problems) == (whole.periods, [])
    for index in range(len(whole.statements)):
        keys = whole.values(index=index).keys() - {"cash_flow_net_income"}
        assert changed.values(*keys, index=index) == whole.values(*keys, index=index)
