"""What the consultant has said about files that disagree, and which files still wait for that."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from core.books.corrections import Corrections, short_digest


@dataclass
class Answers:
    corrections: Corrections
    digests: Mapping[str, str]  # by file name
    rivals: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by file name
    may_add: set[str] = field(default_factory=set)  # those that may be other books, and not another version

    def replaces(self, newer: Iterable[str], older: Iterable[str]) -> bool:
        wanted = self._marks(older)
        return any(wanted & set(self.corrections.for_file(file).replaces) for file in newer)

    def adds_to(self, files: Iterable[str], others: Iterable[str]) -> bool:
        """Whether the consultant said that either group of files adds to the other."""
        one, other = list(files), list(others)
        return any(
            self._marks(theirs) & set(self.corrections.for_file(file).adds_to)
            for own, theirs in ((one, other), (other, one))
            for file in own
        )

    def is_complete(self, files: Iterable[str]) -> bool:
        return all(self.corrections.for_file(file).is_complete for file in files)

    def ask(self, files: Iterable[str], others: Iterable[str], *, may_add: bool = False) -> None:
        one, other = set(files), set(others)
        self.may_add |= one | other if may_add else set()
        for own, theirs in ((one, other), (other, one)):
            for file in own:
                self.rivals[file] |= theirs - {file}

    def _marks(self, files: Iterable[str]) -> set[str]:
        return {short_digest(self.digests[file]) for file in files if file in self.digests}
