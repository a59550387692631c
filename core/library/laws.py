"""The statutes that Jupan knows by name, whether or not the library holds them."""

from functools import cache
from urllib.parse import quote

import rtoml

from core.base.frozen import Frozen
from core.base.paths import RESOURCES
from core.base.text import Text, tr, verbatim
from core.library.references import act_of

TIERS_IN_ENGLISH = {"시행령": "Enforcement Decree", "시행규칙": "Enforcement Rule"}


class Act(Frozen):
    en: str
    aliases: tuple[str, ...] = ()
    tiers: tuple[str, ...]
    cues: tuple[str, ...]
    specialised: bool = False


@cache
def acts() -> dict[str, Act]:
    table = rtoml.load(RESOURCES / "library" / "acts.toml")
    return {name: Act(**entry) for name, entry in table.items()}


def repository_paths() -> dict[str, str]:
    """Each statute's file in the legalize-kr repository."""
    return {
        name if tier == "법률" else f"{name} {tier}": f"kr/{name.replace(' ', '')}/{tier}.md"
        for name, act in acts().items()
        for tier in ("법률", *act.tiers)
    }


def law_name(law: str) -> Text:
    if (act := acts().get(act_of(law))) is None:
        return verbatim(law)
    return Text(en=f"{act.en} {TIERS_IN_ENGLISH.get(law.split()[-1], '')}".strip(), ko=law)


def citation(law: str, article: str, paragraph: int = 0) -> Text:
    """A citation such as 법인세법 제25조 제4항. A document is cited by its name and section."""
    if not article.startswith("제"):
        return tr("library.cite_section", name=law_name(law), section=article)
    number = Text(en=article.removeprefix("제").replace("조의", "-").removesuffix("조"), ko=article)
    key = "library.cite_paragraph" if paragraph else "library.cite_article"
    return tr(key, law=law_name(law), article=number, paragraph=paragraph)


def official_address(law: str, article: str) -> str:
    """The article's web address at the Korean Law Information Center."""
    return "https://www.law.go.kr/" + quote(f"법령/{law.replace(' ', '')}/{article}")
