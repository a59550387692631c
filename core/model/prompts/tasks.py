"""The line that states a finding in a prompt."""

from core.base.findings import Finding
from core.base.text import Language, tr
from core.rules.discovery import rules_by_finding


def is_bundled_rule(rule: str) -> bool:
    return rule in rules_by_finding()


def finding_line(finding: Finding, language: Language) -> str:
    tone = "strength" if finding.severity == "strength" else "concern"
    return tr(f"prompts.finding_{tone}", finding=finding.in_words)[language]
