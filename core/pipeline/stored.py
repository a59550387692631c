"""A stored run's state, as it may be shown and used today."""

from core.pipeline.state import State
from core.store.database import Store


def as_of_today(state: State, run_id: str, store: Store) -> State:
    """Its checkpoint is never rewritten, but the run may since have been found to be another client's."""
    if "client" in state and (client_id := store.client_of(run_id)) not in (None, state["client"].id):
        state = state | State(client=state["client"].model_copy(update={"own_id": client_id}))
    return state
