"""How a finding is put to a model."""

from core.findings import Finding
from core.text import Language, tr


def finding_line(finding: Finding, language: Language) -> str:
    tone = "strength" if finding.severity == "strength" else "concern"
    return tr(f"prompts.finding_{tone}", finding=finding.in_words)[language]
