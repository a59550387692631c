"""Two runs side by side: before and after an edit, or any two from the history."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from core.agents.topology import analyst_node, node_title
from core.agents.trace import Trace
from core.agents.wording import percent, reason_words
from core.base.text import Language, Text, join, tr, verbatim

if TYPE_CHECKING:  # the window imports this module before it shows
    from core.review.record import RunRecord

_Entries = dict[str, tuple[Text, Text]]  # a title and a value, by what identifies the entry in both runs
ABSENT = verbatim("–")


@dataclass(frozen=True)
class Difference:
    key: str
    title: Text
    before: Text
    after: Text


@dataclass(frozen=True)
class Section:
    name: str
    rows: list[Difference]
    unchanged: int  # entries that are the same in both, and left out

    @property
    def title(self) -> Text:
        return tr(f"history.section_{self.name}")


@dataclass(frozen=True)
class Comparison:
    overview: list[Difference]  # given whether they differ or not
    sections: list[Section]

    def to_json(self, language: Language) -> dict[str, Any]:
        def rows(differences: list[Difference]) -> list[dict[str, str]]:
            return [
                {
                    "key": d.key,
                    "title": d.title[language],
                    "before": d.before[language],
                    "after": d.after[language],
                }
                for d in differences
            ]

        return {"overview": rows(self.overview)} | {part.name: rows(part.rows) for part in self.sections}


def compare(before: "RunRecord", before_trace: Trace, after: "RunRecord", after_trace: Trace) -> Comparison:
    sections = []
    for name, old, new in (
        ("commentary", _commentary(before), _commentary(after)),
        ("subscores", _subscores(before), _subscores(after)),
        ("findings", _findings(before), _findings(after)),
        ("figures", _figures(before), _figures(after)),
        ("skills", _skills(before_trace), _skills(after_trace)),
        ("files", _files(before), _files(after)),
    ):
        rows = _paired(old, new)
        changed = [row for row in rows if row.before != row.after]
        sections.append(Section(name, changed, len(rows) - len(changed)))
    return Comparison(_paired(_overview(before), _overview(after)), sections)


def _paired(old: _Entries, new: _Entries) -> list[Difference]:
    return [
        Difference(key, title, old[key][1] if key in old else ABSENT, new[key][1] if key in new else ABSENT)
        for key, (title, _) in (old | new).items()
    ]


def _overview(record: "RunRecord") -> _Entries:
    client, review, score, usage = record.client, record.review, record.score, record.usage
    values: Mapping[str, Text] = {
        "client": verbatim(client.name) if client and client.name else ABSENT,
        "period": client.current.label if client else ABSENT,
        "risk": tr(f"history.risk_{review.risk}") if review else ABSENT,
        "confidence": verbatim(percent(score.confidence if score else None)),
        "rounds": verbatim(str(len(record.rounds))),
        "model": verbatim(usage.name) if usage else ABSENT,
        "calls": tr("history.calls", calls=usage.calls, cached=usage.cached_calls) if usage else ABSENT,
    }
    return {key: (tr(f"history.column_{key}"), value) for key, value in values.items()}


def _commentary(record: "RunRecord") -> _Entries:
    """Each finding's cause and the firm's wording. Of release 0.1, its commentary or why it failed."""
    entries = {}
    for finding in record.review.findings if record.review else ():
        inquiry, wording = record.inquiries.get(finding.rule), record.wording.get(finding.rule)
        said = [inquiry.cause.text, inquiry.cause.next_step] if inquiry and inquiry.cause else []
        reasons = [v.reason for v in record.verdicts.values() if v.finding == finding.rule and v.reason]
        if said := [*said, *([verbatim(wording)] if wording else [])]:
            entries[finding.rule] = finding.title, join(said, " ")
        elif claim := record.accepted.get(finding.rule):
            entries[finding.rule] = finding.title, verbatim(f"{claim.meaning} {claim.action}")
        elif reasons and record.claims:
            why = join(map(reason_words, sorted(set(reasons))), "; ")
            entries[finding.rule] = finding.title, tr("history.rejected", reasons=why)
    if record.summary:
        entries["summary"] = tr("inspector.field_summary"), verbatim(record.summary)
    return entries


def _subscores(record: "RunRecord") -> _Entries:
    score = record.score
    return {
        area: (node_title(analyst_node(area)), verbatim(str(subscore)))
        for area, subscore in (score.subscores if score else {}).items()
        if subscore is not None
    }


def _findings(record: "RunRecord") -> _Entries:
    review = record.review
    return {
        f.rule: (f.title, tr("inspector.pair", name=tr(f"history.severity_{f.severity}"), value=f.message))
        for f in (review.findings if review else ())
    }


def _figures(record: "RunRecord") -> _Entries:
    client, review = record.client, record.review
    facts = (client.current.values if client else {}) | (review.measures if review else {})
    return {key: (fact.label, fact.exact) for key, fact in facts.items()}


def _skills(trace: Trace) -> _Entries:
    fragments = trace.setup.fragments if trace.setup else {}
    return {name: (verbatim(name), verbatim(digest)) for name, digest in fragments.items()}


def _files(record: "RunRecord") -> _Entries:
    digests = record.digests
    return {name: (verbatim(name), verbatim(digest[:12])) for name, digest in digests.items()}
