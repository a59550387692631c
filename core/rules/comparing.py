"""What a rule is given to say whether its finding can be compared with an earlier report's.

A rule's logic may have `why_incomparable(reviews)`, which gives the reason, or None where it can.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.books.client import Client

if TYPE_CHECKING:
    from core.rules.review import Review


@dataclass(frozen=True)
class TwoReviews:
    client: Client
    review: "Review"
    earlier_figures: Collection[str]  # the keys of those that the earlier report has
    is_new_year: bool  # the earlier report is of an earlier fiscal year
