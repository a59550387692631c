"""Reports on eleven companies with a real model: wrong figures and citations, and findings explained.

Beside each, the same model is simply given the statements and asked for a report. Needs ../shared/books and
../shared/law. With --keep FOLDER the model's replies are kept, so that a stopped run goes on where it was.
"""

import argparse
import asyncio
import hashlib
import random
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, pairwise
from pathlib import Path

from app.workbench import Workbench
from benchmarks.local_model import DEFAULT_MODEL, chat
from benchmarks.report_checker import Evidence, Kind, Mention, figures_in, mentions
from core.agents.request import RunRequest
from core.agents.state import State
from core.base.findings import Article
from core.base.options import Options
from core.base.paths import DataFolder
from core.base.samples import SAMPLES, sample_files
from core.base.text import catalogue
from core.books.client import Client
from core.report.markdown import to_markdown
from core.rules.finance.thresholds import bundled_shapes
from core.rules.review import Review

# A sample or a file under shared/books, and the company to take from a file that holds many.
COMPANIES = (
    ("strained", None),
    ("healthy", None),
    ("journal/journal_2024_with_opening.xls", None),
    ("sme_statements/bspl_with_subtotals.xlsx", None),
    ("sme_statements/kgaap_audit_report_paste_2020_06.xlsx", None),
    ("dart_excel/samsung_2021_old_layout.xls", None),
    ("dart_excel/neowiz_2024_new_layout_a.xlsx", None),
    ("dart_xbrl/hansol_2025h1_xbrl.zip", None),
    ("dart_audit_xml/samsungct_2022_separate.xml", None),
    ("dart_bulk/2019_annual_is_separate.txt", "OCI"),
    ("dart_bulk/2024_half_bs_separate_subset.xlsx", "KC코트렐"),
)
_STATEMENT_LINES = (
    *("revenue", "operating_income", "net_income", "current_assets", "total_assets"),
    *("current_liabilities", "total_liabilities", "total_equity", "operating_cash_flow"),
)
_REQUEST = (
    "Write a short review for the owner, in prose: the growth, the margins, the debt ratio and the current "
    "ratio, with figures; then the corporate tax to expect, and the articles of Korean tax law that apply."
)
_REVIEW_TOKENS = 250
_KINDS: dict[str, Kind] = {
    "money": "money",
    "percent": "percent",
    "points": "percent",
    "times": "times",
    "turns": "times",
}


@dataclass(frozen=True)
class Result:
    state: State
    evidence: Evidence
    ours: list[Mention]
    simple: list[Mention]


def _leaves(value: object) -> Iterator[object]:
    """Every dictionary and every plain value, at any depth."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list | tuple):
        for part in value:
            yield from _leaves(part)
    else:
        yield value


def evidence_for(state: State, statutes: Path) -> Evidence:
    """What was read, and what the rules concluded before any model was asked."""
    client = state["client"]
    figures: dict[Kind, set[float]] = {"money": set(), "percent": set(), "times": set()}
    cited = set()
    concluded = [part.model_dump() for part in (client, state["review"], *state["errors"])]
    for leaf in _leaves(concluded):
        if not isinstance(leaf, dict):
            continue
        if "value" in leaf and leaf.get("unit") in _KINDS:
            figures[_KINDS[leaf["unit"]]].add(float(leaf["value"]))
        elif leaf.keys() == {"law", "article"}:
            cited.add(Article(**leaf))
        elif isinstance(leaf.get("en"), str):
            for kind, value in figures_in(leaf["en"]):
                figures[kind].add(value)
        else:
            figures["money"] |= {float(v) for v in leaf.values() if isinstance(v, int | Decimal) and v > 9999}
    figures["percent"] |= {float(shape.limit) for shape in bundled_shapes().rules if shape.limit is not None}
    figures["money"] |= _tax_chart_sums(state["review"])
    return Evidence(
        periods=[{key: float(fact.value) for key, fact in s.values.items()} for s in client.statements],
        figures={kind: list(values) for kind, values in figures.items()},
        laws=[name["en"] for name in catalogue("laws").values()],
        articles=frozenset(
            (catalogue("laws")[a.law]["en"], "-".join(re.findall(r"\d+", a.article)))
            for a in cited
            if _is_in_statute(a, statutes)
        ),
        currency=client.current.currency,
    )


def _tax_chart_sums(review: Review) -> set[float]:
    """Its smaller adjustments taken together, and the steps from the tax to the total."""
    bridge = review.tax_outlook.bridge if review.tax_outlook else None
    if bridge is None:
        return set()
    steps = [line.amount for line in bridge.lines if (line.part, line.kind) == ("income", "step")]
    totals = [bridge.line(key).amount for key in ("tax", "tax_after_reliefs", "total")]
    return {*accumulate(sorted(steps, key=abs)), *(after - before for before, after in pairwise(totals))}


def _is_in_statute(article: Article, statutes: Path) -> bool:
    act, level = re.findall(r"(.+?)(시행령|시행규칙|$)", article.law.replace(" ", ""))[0]
    path = statutes / act / f"{level or '법률'}.md"
    return path.exists() and f"# {article.article} (" in path.read_text(encoding="utf-8")


async def _simple_report(client: Client, options: Options, kept: Path) -> str:
    current, prior = client.current.values, client.prior.values if client.prior else {}
    lines = [
        f"{current[key].label.en}: {current[key].exact.en}"
        + (f" (last year {prior[key].exact.en})" if key in prior else "")
        for key in _STATEMENT_LINES
        if key in current
    ]
    task = "\n".join([f"A Korean company's statements, in {client.current.currency}:", *lines, "", _REQUEST])
    file = kept / f"simple-{hashlib.sha256(f'{options.model}{task}'.encode()).hexdigest()[:12]}.txt"
    if not file.exists():
        reply = await chat(options, "You are a tax consultant.", task, _REVIEW_TOKENS)
        # The last word may be half a number, where the token limit cut it.
        text = reply.message.content or ""
        file.write_text(text if reply.done_reason == "stop" else text.rpartition(" ")[0], encoding="utf-8")
    return file.read_text(encoding="utf-8")


async def _review(
    workbench: Workbench, options: Options, shared: Path, source: str, company: str | None
) -> Result:
    files = sample_files(source) if source in SAMPLES else [shared / "books" / source]
    request = RunRequest(files=tuple(map(str, files)), company=company, language="en")
    analysis = await (await workbench.engine()).analyze(request, options)
    if analysis.status != "complete":
        raise SystemExit("\n".join([source, *(error.message.en for error in analysis.state["errors"])]))
    evidence = evidence_for(analysis.state, shared / "law" / "statutes")
    simple = await _simple_report(analysis.state["client"], options, workbench.folder.root)
    # The "1.7b" in a model's name is no amount.
    ours = to_markdown(analysis.document()).replace(options.model or "", "")
    return Result(analysis.state, evidence, mentions(ours, evidence), mentions(simple, evidence))


def _wrong(found: list[Mention], *, citations: bool) -> tuple[int, int]:
    judged = [mention.is_supported for mention in found if mention.is_citation == citations]
    return judged.count(False), len(judged)


def _counts(result: Result) -> list[tuple[int, int]]:
    accepted, findings = result.state["accepted"].values(), len(result.state["review"].findings)
    return [
        *(_wrong(found, citations=c) for found in (result.ours, result.simple) for c in (False, True)),
        (sum(claim.round == 1 for claim in accepted), findings),
        (len(accepted), findings),
    ]


def _planted_faults_caught(result: Result) -> Iterator[bool]:
    """How keen the checker is: in thirty of the report's figures in turn, the first digit is changed."""
    chance = random.Random(1)
    figures = [m for m in result.ours if m.is_supported and not m.is_citation and re.search("[1-9]", m.text)]
    for figure in chance.sample(figures, min(30, len(figures))):
        digit = re.findall("[1-9]", figure.text)[0]
        changed = figure.text.replace(digit, chance.choice("123456789".replace(digit, "")), 1)
        found = mentions(figure.line.replace(figure.text, changed, 1), result.evidence)
        yield any(not mention.is_supported and changed in mention.text for mention in found)


def _print_row(name: str, counts: list[tuple[int, int]], rounds: str) -> None:
    print(f"| {name} | {' | '.join(f'{part} of {whole}' for part, whole in counts)} | {rounds} |", flush=True)


async def measure(arguments: argparse.Namespace, folder: Path) -> None:
    owner, workbench = Workbench(), Workbench(DataFolder(folder))
    options = Options(host=owner.host, model=arguments.model, threshold=0.9, timeout_seconds=900)
    print(
        "| Company | Wrong figures | Wrong citations | Model alone: figures | Model alone: citations "
        f"| Explained in round one | At the end | Rounds |\n{'|---' * 8}|"
    )
    results = []
    try:
        await owner.installed_models()  # starts Ollama if need be
        for source, company in COMPANIES:
            if arguments.only in source:
                results.append(result := await _review(workbench, options, arguments.shared, source, company))
                name = result.state["client"].name or Path(source).name
                _print_row(name, _counts(result), str(len(result.state["history"])))
    finally:
        await owner.close()
    columns = zip(*map(_counts, results), strict=True)
    _print_row("All", [(sum(p for p, _ in column), sum(w for _, w in column)) for column in columns], "")
    caught = [outcome for result in results for outcome in _planted_faults_caught(result)]
    wordings = {f.in_words.en for result in results for f in result.state["review"].findings}
    print(
        f"\n{arguments.model}, English, threshold 0.9. The findings have {len(wordings)} different "
        "wordings, and the same wording gets the same reply. "
        f"The checker caught {sum(caught)} of {len(caught)} figures whose first digit was changed."
    )
    for mention in (m for result in results for m in result.ours if not m.is_supported):
        print(f"- Unsupported: {mention.text} in “{mention.line[:200]}”")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    parser.add_argument("--only", default="", metavar="TEXT", help="the companies whose file name holds this")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(arguments, arguments.keep or Path(folder)))


if __name__ == "__main__":
    main()
