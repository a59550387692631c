"""A stored run's state, as it may be shown and used today. Its checkpoint is never rewritten."""

from core.agents.state import State
from core.agents.trace import was_masked
from core.base.masking import masked
from core.base.paths import DataFolder
from core.library.notes import Passage
from core.library.retrieval import attached_to
from core.review.signoff.papers import load_papers
from core.store.database import Store


def as_of_today(state: State, run_id: str, folder: DataFolder, store: Store) -> State:
    if not was_masked(store, run_id):
        state = masked(state)
    if "client" not in state:
        return state
    if (client_id := store.client_of(run_id)) not in (None, state["client"].id):  # parted from a namesake
        state = state | State(client=state["client"].model_copy(update={"own_id": client_id}))
    return _without_unattached(state, run_id, folder)


def _without_unattached(state: State, run_id: str, folder: DataFolder) -> State:
    """A draft quotes only the documents that are attached now. A signed report stays as it was signed."""
    passages = state.get("passages", {})
    quoted = {_document(passage) for own in passages.values() for passage in own} - {None}
    unattached = quoted and quoted - attached_to(folder.library, state["client"].id)
    if not unattached or load_papers(folder, state, run_id).signature:
        return state
    kept = {rule: [p for p in own if _document(p) not in unattached] for rule, own in passages.items()}
    state = state | State(passages=kept)
    if "report" in state:
        state["report"] = state["report"].model_copy(update={"papers": ""})  # so that it is drawn anew
    return state


def _document(passage: Passage) -> str | None:
    return passage.quote.law if passage.quote and passage.quote.kind == "document" else None
