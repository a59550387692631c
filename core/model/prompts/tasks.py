"""The line that states a finding in a prompt."""

from core.base.findings import Finding
from core.base.text import Language, has_entry, tr


def is_bundled_rule(rule: str) -> bool:
    return any(has_entry(f"{file}.{rule}_words") for file in ("findings", "audit", "tax", "tax_remarks"))


def finding_line(finding: Finding, language: Language) -> str:
    tone = "strength" if finding.severity == "strength" else "concern"
    return tr(f"prompts.finding_{tone}", finding=finding.in_words)[language]
