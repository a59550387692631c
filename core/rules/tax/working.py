"""Writing down a rule's working as it goes."""

from decimal import Decimal

from core.base.facts import Fact, Unit
from core.base.text import Text, join, tr, verbatim
from core.books.profile_rows import Disposition
from core.rules.tax.case import Case
from core.rules.tax.provisions import Dated
from core.rules.tax.results import Adjustment, Caveat, Mark, Status, TaxResult

Value = Text | str | int


def percent(rate: Decimal | int) -> str:
    return f"{(Decimal(rate) * 100).quantize(Decimal('0.0001')).normalize():f}%"


def figure(
    key: str, value: Decimal | int, /, *inputs: Fact | None, unit: Unit = "money", **values: Value
) -> Fact:
    """A step whose name and formula stand in the `tax_figures` catalogue. Fractions of a won are dropped."""
    return Fact(
        key=key,
        label=tr(f"tax_figures.{key}", **values),
        formula=tr(f"tax_figures.{key}_formula", **values),
        value=Decimal(int(value) if unit in ("money", "count") else value),
        unit=unit,
        inputs=tuple(fact for fact in inputs if fact),
    )


def relabelled(fact: Fact | None, key: str) -> Fact | None:
    return fact and fact.model_copy(update={"label": tr(key, what=fact.label)})


def won(fact: Fact | None) -> int:
    """For an amount whose absence the working has already accounted for."""
    return int(fact.value) if fact else 0


def whose(name: str | None, *, among: int) -> Text:
    """What follows a label. Beside named borrowers, the balance of nobody must not read as their total."""
    if not name and among == 1:
        return verbatim("")
    return tr("tax.whose", who=verbatim(name) if name else tr("audit.unassigned"))


def needs_keys(*keys: str) -> Text:
    names = (tr("tax.key", label=tr(f"tax_profile.{key}"), key=key) for key in keys)
    return tr("tax.needs_keys", keys=join(names))


class Working:
    def __init__(self, case: Case, rule: str, *provisions: Dated) -> None:
        self.case, self.rule = case, rule
        self.articles = tuple(dict.fromkeys(a for provision in provisions for a in provision.cited))
        self.figures: dict[str, Fact] = {}
        self._adjustments: list[Adjustment] = []
        self._asks: list[str] = []
        self._assumptions: list[Text] = []
        self._confirm: list[Text] = []
        self._caveats: list[Caveat] = []

    def show(self, name: str, fact: Fact) -> Fact:
        self.figures[name] = fact
        return fact

    def read(self, key: str) -> Fact | None:
        """A figure of the books, shown if they have it."""
        fact = self.case.facts.get(key)
        return self.show(key, fact) if fact else None

    def given(self, key: str, unit: Unit = "money") -> Fact | None:
        """A number in the profile: shown if it is there, and asked for if not."""
        fact = self.case.given(key, unit)
        if fact is None:
            self.ask(key)
        elif fact.value:
            self.show(key, fact)
        return fact

    def step(
        self, name: str, value: Decimal | int, /, *inputs: Fact | None, unit: Unit = "money", **values: Value
    ) -> Fact:
        """A step of this rule. Where it recurs, `who` tells its occurrences apart."""
        fact = figure(f"{self.rule}_{name}", value, *inputs, unit=unit, **values)
        count = 1
        while (key := name if count == 1 else f"{name}_{count}") in self.figures:
            count += 1
        return self.show(key, fact)

    @property
    def choice(self) -> bool | None:
        """Whether the consultant has counted this rule or left it out. None where they have done neither."""
        return self.case.profile.counted.get(self.rule)

    def adjust(self, fact: Fact, disposition: Disposition, *, certain: bool = True) -> None:
        """One that is not certain stays out of the bridge, unless the consultant counts it."""
        if fact.value:
            self._adjustments.append(
                Adjustment(
                    rule=self.rule,
                    fact=fact,
                    disposition=disposition,
                    counted=certain if self.choice is None else self.choice,
                    declined=self.choice is False,
                    articles=self.articles[:1],
                )
            )

    def ask(self, *keys: str) -> None:
        self._asks += [key for key in keys if getattr(self.case.profile, key) is None]

    def assume(self, key: str, /, **values: Value) -> None:
        self._assumptions.append(tr(f"tax_remarks.{key}", **values))

    def confirm(self, key: str, /, **values: Value) -> None:
        self._confirm.append(tr(f"tax_remarks.{key}", **values))

    def rests_on(self, mark: Mark, key: str) -> None:
        self._caveats.append(Caveat(mark=mark, text=tr(f"tax_remarks.{key}")))

    @property
    def has_assumptions(self) -> bool:
        return bool(self._assumptions)

    def is_small_family(self) -> bool:
        if self.case.standing.small_family is None:
            self.ask("small_family_company")
            self.assume("not_small_family")
        return bool(self.case.standing.small_family)

    def lacking(self, *keys: str) -> TaxResult:
        """Not checked, for want of these profile keys."""
        self._asks += keys
        return self.done("not_checked", needs=needs_keys(*keys)).model_copy(update={"blocked_by": keys})

    def done(
        self,
        status: Status,
        *,
        needs: Text | None = None,
        required: bool | None = None,
        conclusion: Text | None = None,
    ) -> TaxResult:
        return TaxResult(
            title=tr(f"tax.{self.rule}_title"),
            status="estimate" if status == "computed" and self.case.is_part_year else status,
            figures=self.figures,
            required=required,
            conclusion=conclusion,
            adjustments=tuple(self._adjustments),
            needs=needs,
            asks=tuple(dict.fromkeys(self._asks)),
            assumptions=tuple(dict.fromkeys(self._assumptions)),
            confirm=tuple(dict.fromkeys(self._confirm)),
            caveats=tuple(dict.fromkeys(self._caveats)),
            articles=self.articles,
        )
