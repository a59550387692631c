"""Which company each ledger table belongs to."""

from collections.abc import Sequence

from core.base.facts import Source
from core.base.notices import Notice, notice
from core.books.identity import Identity, companies_among
from core.books.profile import Profile
from core.books.statements import Statement
from core.importers.journals.surroundings import Material
from core.importers.journals.tables import LedgerTables


def by_company(
    printed: Sequence[Statement],
    files: Sequence[LedgerTables],
    profile: Profile,
    chosen: str | None,
    notices: list[Notice],
) -> tuple[list[Statement], dict[Identity, Material]]:
    """A table that names no company belongs to the only one that others name, or to the chosen one."""
    named = [statement.identity for statement in printed]
    for tables in files:
        named += [journal.captions.identity for journal in tables.journals]
        named += [table.captions.identity for table in tables.balances]
    invoices = [listed for tables in files for listed in tables.invoices]
    wanted = Identity.parse(chosen) or profile.identity
    books = companies_among(named).values()
    # 홈택스 gives a number to books that have only a name, and a name to books that have none.
    fitting = [listed.identity for listed in invoices if any(c.matches(listed.identity) for c in books)]
    if not any(named) and not wanted:
        fitting = [listed.identity for listed in invoices]
        fitting = fitting if len(set(companies_among(fitting).values())) == 1 else []
    companies = companies_among([*named, *fitting, Identity()])
    known = list(dict.fromkeys(filter(None, companies.values())))
    default = companies[Identity()] or next((c for c in known if c.matches(wanted)), Identity())
    statements = [statement.of_company(companies[statement.identity]) for statement in printed]
    materials: dict[Identity, Material] = {}

    def owner(identity: Identity) -> Identity:
        return companies.get(identity) or next((c for c in known if c.matches(identity)), default)

    def of(identity: Identity) -> Material:
        company = owner(identity)
        own = [s for s in statements if s.identity in (company, Identity()) and s.scope != "consolidated"]
        facts = Profile() if company.matches(profile.identity) is False else profile
        return materials.setdefault(
            company, Material(printed=own, year_end_month=facts.year_end_month, founded=facts.founded)
        )

    for tables in files:
        for journal in tables.journals:
            of(journal.captions.identity).journals.append(journal)
        for table in tables.balances:
            of(table.captions.identity).balances.append(table)
        for parties in tables.parties:
            of(parties.captions.identity).parties.append(parties)
    for listed in invoices:
        numbered = Identity(business_number=profile.business_number)
        company = (owner(listed.identity) or wanted).completed_by(numbered)
        if company.matches(listed.identity) is False:
            place = Source(file=listed.origin.file, sheet=listed.origin.sheet).place
            notices.append(
                notice("error", "ledger.other_invoices", place=place, company=str(listed.identity))
            )
        else:
            of(listed.identity).invoices.append(listed)
    return statements, materials
