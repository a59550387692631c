"""The nodes of the graph and the order in which work passes between them."""

from core.base.areas import AREAS
from core.base.text import Text, tr

EVALUATORS = ("evaluator_grounding", "evaluator_coverage", "evaluator_usefulness")
ESSENTIAL = ("data", "validation", "signals")  # without these there is only the error report


def analyst_node(area: str) -> str:
    return f"analyst_{area}"


def analysts() -> list[str]:
    return [analyst_node(area) for area in AREAS]


def prompted_nodes() -> list[str]:
    return [*analysts(), "synthesizer"]


def layers() -> list[list[str]]:
    """The nodes of the main line. Those of a layer run side by side, and each feeds all of the next."""
    return [
        ["supervisor"],
        *([node] for node in ESSENTIAL),
        [*analysts(), "rag"],
        list(EVALUATORS),
        ["scoring"],
        ["verification"],
        ["synthesizer"],
        ["report"],
    ]


def side_edges() -> list[tuple[str, str]]:
    """The edges off the main line: the loop through gather, and the way to the error report."""
    return [
        ("verification", "gather"),
        *(("gather", node) for node in analysts()),
        ("validation", "error_report"),
    ]


def node_title(node: str) -> Text:
    area = AREAS.get(node.removeprefix("analyst_"))
    return area.title if area else tr(f"run.node_{node}")
