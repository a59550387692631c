"""The few findings that the tax results come to. Each costs a model call, so kindred results share one."""

from collections.abc import Iterable, Iterator

from core.base.facts import Fact, spoken_money
from core.base.findings import Article, Finding, Severity
from core.base.text import Text, join, tr
from core.books.legal_form import seems_personal
from core.books.profile import Profile
from core.rules.tax.assessment import Assessment
from core.rules.tax.evidence import Evidence
from core.rules.tax.liability import Reliefs
from core.rules.tax.outlook import Bridge
from core.rules.tax.parameters import law_of, parameters
from core.rules.tax.period import FiscalYear
from core.rules.tax.results import Adjustment, Results, TaxResult
from core.rules.tax.working import Value, figure, percent, won

RULES = (
    "corporate_tax",
    "entertainment",
    "related_party_loans",
    "tax_add_backs",
    "tax_open_items",
    "tax_reliefs",
    "loss_carry_back",
    "filing_confirmation",
    "vat_gap",
    "dividend_limits",
    "external_audit",
)
_REDUCTIONS = ("startup_reduction", "sme_reduction")
_WORTH_A_WARNING = 1_000_000
_VAT_ROUNDING = 1000  # each return drops its odd won
Found = Iterator[tuple[str, Finding]]  # with the result that carries each


def with_findings(assessment: Assessment, evidence: Evidence, profile: Profile) -> Results:
    results, bridge, reliefs = assessment.results, assessment.bridge, assessment.reliefs
    is_projected = assessment.case is not None and assessment.case.is_part_year
    found = dict(_loans(results, evidence, profile, is_projected=is_projected))
    # The finding on the advances tells of their two adjustments, so no other does.
    told = {"deemed_interest", "disallowed_interest"} if found else set()
    found |= dict(_entertainment(results, is_projected=is_projected))
    found |= dict((*_adjustments(results, told), *_duties(results)))
    if bridge and reliefs:
        found |= dict((*_tax(results, bridge, reliefs), *_reliefs(results, reliefs), *_carry_back(results)))
    return {key: result.model_copy(update={"finding": found.get(key)}) for key, result in results.items()}


def _finding(
    rule: str,
    severity: Severity,
    message: Text,
    facts: Iterable[Fact],
    amount: int | None,
    articles: Iterable[Article],
) -> Finding:
    return Finding(
        rule=rule,
        area="tax",
        severity=severity,
        title=tr(f"tax.{rule}_finding"),
        message=message,
        in_words=tr(f"tax.{rule}_words"),
        facts=tuple(facts),
        amount=amount,
        articles=tuple(dict.fromkeys(articles)),
    )


def _spoken(result: TaxResult, *names: str) -> dict[str, Value]:
    return {name: result.figures[name].spoken for name in names}


def _listed(amounts: Iterable[tuple[Text, int]]) -> Text:
    return join(tr("tax.item", name=name, amount=spoken_money(amount)) for name, amount in amounts)


def _deemed_depreciation(results: Results, reliefs: Iterable[str]) -> list[Article]:
    """Its article, if a reduction is among these reliefs."""
    return [results[key].articles[-2] for key in reliefs if key in _REDUCTIONS][:1]


def _tax(results: Results, bridge: Bridge, reliefs: Reliefs) -> Found:
    result = results["corporate_tax"]
    if not (tax := won(result.figures["tax"])):
        return
    names = ("tax_base", "tax", "local_tax", "total")
    sentences = [tr("tax.corporate_tax", **_spoken(result, *names[:3]))]
    facts = [result.figures[name] for name in names]
    taken = {key: amount for key, amount in reliefs.taken.taken.items() if amount}
    if taken:
        listed = _listed((results[key].title, amount) for key, amount in taken.items())
        sentences.append(tr("tax.reliefs_deducted", reliefs=listed))
        facts += [results["reliefs"].figures["taken"], *(reliefs.screened[key].fact for key in taken)]
    if bridge.expected_tax != tax + won(result.figures["local_tax"]):
        sentences.append(tr("tax.corporate_tax_total", **_spoken(result, "total")))
    if bridge.projection:
        sentences.append(tr("tax.corporate_tax_projected"))
    if depreciation := _deemed_depreciation(results, taken):
        sentences.append(tr("tax.tax_reliefs_depreciation"))
    articles = (*result.articles, *(results[key].articles[0] for key in taken), *depreciation)
    yield "corporate_tax", _finding("corporate_tax", "info", join(sentences, " "), facts, tax, articles)


def _reliefs(results: Results, reliefs: Reliefs) -> Found:
    """Only what is still to be had. A relief that is deducted or declined is no offer."""
    taken, possible = reliefs.taken, reliefs.possible
    offered = {key: r.fact for key, r in reliefs.screened.items() if not (r.counted or r.declined)}
    if not offered or (further := possible.total - taken.total) <= 0:
        return
    listed = _listed((results[key].title, won(fact)) for key, fact in offered.items())
    figures = results["reliefs"].figures
    most = figures.get("further", figures["possible"])
    wording = "tax.tax_reliefs_further" if taken.total else "tax.tax_reliefs"
    sentences = [tr(wording, reliefs=listed, most=most.spoken)]
    facts = [*offered.values(), most]
    if (rural_tax := possible.rural_tax - taken.rural_tax) > 0:
        facts.append(figure("further_rural_tax", rural_tax, most))
        sentences.append(tr("tax.tax_reliefs_rural", amount=facts[-1].spoken))
    if depreciation := _deemed_depreciation(results, offered):
        sentences.append(tr("tax.tax_reliefs_depreciation"))
    articles = (*(results[key].articles[0] for key in offered), *depreciation)
    yield "reliefs", _finding("tax_reliefs", "info", join(sentences, " "), facts, further, articles)


def _carry_back(results: Results) -> Found:
    if (result := results.get("carry_back")) and (refund := won(result.figures.get("refund"))):
        message = tr("tax.loss_carry_back", **_spoken(result, "loss", "refund"))
        yield (
            "carry_back",
            _finding("loss_carry_back", "info", message, [result.figures["refund"]], refund, result.articles),
        )


def _loans(results: Results, evidence: Evidence, profile: Profile, *, is_projected: bool) -> Found:
    """A loan to the owner deserves its flag even where no year's tax can be computed."""
    result, balance = results["deemed_interest"], evidence.facts.get("loans")
    is_exempt = seems_personal(profile, evidence.personal_signs) or evidence.obstacle == tr("tax.needs_won")
    if is_exempt or not (won(balance) > 0 or result.adjustments):
        return
    law = law_of(FiscalYear.calendar(parameters().last_year))
    rate = law.deemed_interest.overdraft_rate
    legal_rate = figure("overdraft_rate", rate * 100, unit="percent")
    sentences, facts = [tr("tax.loans_repaid")], [line.fact for line in result.adjustments]
    deemed = spoken_money(sum(map(won, facts)))
    if balance and balance.value > 0:
        accounts = ", ".join(dict.fromkeys(source.label for source in balance.sources()))
        sentences = [tr("tax.loans_balance", balance=balance.spoken, accounts=accounts)]
        facts.insert(0, balance)
        if result.needs and not result.adjustments:
            facts.append(figure("yearly_interest", balance.value * rate, balance, rate=percent(rate)))
            sentences.append(tr("tax.loans_yearly", rate=legal_rate.spoken, interest=facts[-1].spoken))
    at_legal_rate = "gap_at_overdraft" in result.figures
    if result.adjustments:
        line = result.adjustments[0]
        if line.declined:
            wording = "tax.loans_declined"
        elif at_legal_rate:
            wording = "tax.loans_counted_at_overdraft" if line.counted else "tax.loans_at_overdraft"
        else:
            wording = "tax.loans_deemed"
        sentences.append(tr(wording, rate=legal_rate.spoken, amount=deemed))
    disallowed = results["disallowed_interest"].adjustments if "disallowed_interest" in results else ()
    if interest := [line.fact for line in disallowed if line.counted]:
        sentences.append(tr("tax.loans_interest", amount=spoken_money(sum(map(won, interest)))))
        facts += interest
    if is_projected and result.adjustments:
        sentences.append(tr("tax.loans_projected"))
    if result.needs or at_legal_rate:
        facts.append(legal_rate)
    articles = (*law.deemed_interest.cited, law.disallowed_interest.cited[0])
    message = join(sentences, " ")
    yield (
        "deemed_interest",
        _finding("related_party_loans", "warning", message, facts, max(won(balance), 0), articles),
    )


def _sums(results: Results, lines: list[Adjustment]) -> Text:
    rules = dict.fromkeys(line.rule for line in lines)
    return _listed((results[rule].title, sum(won(a.fact) for a in lines if a.rule == rule)) for rule in rules)


def _entertainment(results: Results, *, is_projected: bool) -> Found:
    result = results["entertainment"]
    lines = [line.fact for line in result.adjustments if line.counted]
    if not lines:
        return
    figures = result.figures
    spent, limit = figures["spent"], figures.get("limit") or figures["limit_if_sme"]
    sentences = [tr(f"tax.entertainment_{'projected' if is_projected else 'spent'}", spent=spent.spoken)]
    if failed := next((fact for fact in lines if fact.key == "entertainment_without_evidence"), None):
        sentences.append(tr("tax.entertainment_unevidenced", amount=failed.spoken))
    if excess := next((fact for fact in lines if fact is not failed), None):
        wording = "tax.entertainment" if "limit" in figures else "tax.entertainment_at_least"
        sentences.append(tr(wording, limit=limit.spoken, excess=excess.spoken))
    message, total = join(sentences, " "), sum(map(won, lines))
    yield (
        "entertainment",
        _finding("entertainment", "warning", message, (spent, limit, *lines), total, result.articles[:1]),
    )


def _adjustments(results: Results, told: set[str]) -> Found:
    """With the findings on entertainment and advances, the add-backs come to those of the bridge."""
    every = [line for key, result in results.items() if key not in told for line in result.adjustments]
    if lines := [a for a in every if a.counted and a.rule != "entertainment" and a.fact.value > 0]:
        total = sum(won(line.fact) for line in lines)
        message = tr("tax.tax_add_backs", total=spoken_money(total), items=_sums(results, lines))
        severity: Severity = "warning" if total >= _WORTH_A_WARNING else "info"
        articles = (article for line in lines for article in line.articles)
        yield (
            lines[0].rule,
            _finding("tax_add_backs", severity, message, (a.fact for a in lines), total, articles),
        )
    yield from _open_items(results, [line for line in every if not (line.counted or line.declined)])


def _open_items(results: Results, lines: list[Adjustment]) -> Found:
    sentences = [tr("tax.tax_open_items", items=_sums(results, lines))] if lines else []
    facts = [line.fact for line in lines]
    cited = [article for line in lines for article in line.articles]
    if depreciation := results.get("depreciation"):
        facts.append(depreciation.figures["depreciable_assets"])
        sentences.append(tr("tax.no_depreciation", assets=facts[-1].spoken))
        cited += depreciation.articles
    if sentences:
        amount = sum(abs(won(line.fact)) for line in lines) or None
        key = lines[0].rule if lines else "depreciation"
        yield key, _finding("tax_open_items", "info", join(sentences, " "), facts, amount, cited)


def _duties(results: Results) -> Found:
    if (result := results["external_audit"]).required and "tests_met" in result.figures:
        facts = result.figures["tests_met"].inputs
        message = tr("tax.external_audit", sizes=_listed((fact.label, won(fact)) for fact in facts))
        yield "external_audit", _finding("external_audit", "info", message, facts, None, result.articles)
    if (duty := results.get("confirmation")) and (penalty := duty.figures.get("if_omitted")):
        message = tr("tax.filing_confirmation", penalty=penalty.spoken)
        yield (
            "confirmation",
            _finding("filing_confirmation", "info", message, [penalty], won(penalty), duty.articles),
        )
    if (vat := results.get("vat")) and abs(gap := won(vat.figures.get("unexplained"))) >= _VAT_ROUNDING:
        message = tr("tax.vat_gap", gap=spoken_money(abs(gap)), **_spoken(vat, "expected_sales", "revenue"))
        yield (
            "vat",
            _finding("vat_gap", "warning", message, [vat.figures["unexplained"]], abs(gap), vat.articles[:1]),
        )
    if reserve := results.get("legal_reserve"):
        breaches = {
            name: fact
            for name in ("over_limit", "shortfall")
            if (fact := reserve.figures.get(name)) and fact.value
        }
        if breaches:
            message = join(
                (tr(f"tax.dividend_{name}", amount=fact.spoken) for name, fact in breaches.items()), " "
            )
            amount = sum(map(won, breaches.values()))
            yield (
                "legal_reserve",
                _finding("dividend_limits", "warning", message, breaches.values(), amount, reserve.articles),
            )
