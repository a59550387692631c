"""A client's tax under answers that have not been saved yet."""

from core.books.client import Client
from core.rules.tax.assessment import assess
from core.rules.tax.evidence import Evidence


class WhatIf:
    def __init__(self, client: Client, evidence: Evidence) -> None:
        self.client, self.evidence = client, evidence
        self.profile = self._analysed = client.profile
        self._from_file = self.profile.given().keys() - self.profile.saved.keys()
        self.before = self.now = assess(evidence, self.profile)

    @property
    def changes(self) -> dict[str, object]:
        """What differs from the profile as it was analysed or last saved. None is a withdrawn answer."""
        now, before = self.profile.given(), self.client.profile.given()
        return {key: now.get(key) for key in (*before, *now) if now.get(key) != before.get(key)}

    @property
    def is_unlike_the_run(self) -> bool:
        """Whether the answers, saved or not, differ from those that the report was made with."""
        return self.profile.given() != self._analysed.given()

    def answer(self, key: str, value: object) -> None:
        """Raises `JupanError`, and changes nothing, if the key cannot hold the value."""
        self.profile = self.profile.changed({key: value})
        self.now = assess(self.evidence, self.profile)

    def count(self, rule: str, *, counted: bool) -> None:
        self.answer("counted", self.profile.counted | {rule: counted})

    def discard(self) -> None:
        self.profile, self.now = self.client.profile, self.before

    def keep(self) -> None:
        """After the answers were saved: later changes are measured from these."""
        self.client = self.client.model_copy(update={"profile": self.profile})
        self.before = self.now

    @property
    def coming_back(self) -> list[str]:
        """The keys that were cleared here but stand in company.toml, and so return with the next analysis."""
        return [key for key, value in self.changes.items() if value is None and key in self._from_file]
