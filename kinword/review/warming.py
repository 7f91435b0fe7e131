"""Getting ready for the review pages while nobody waits for them."""

import threading
from contextlib import suppress

from core.errors import KinwordError
from db.etymology.etymon_cache import etymon_index
from db.review.decision_cache import decision_cache
from db.store import Store
from kinword.review.laws import correspondences
from kinword.review.state import review_state

_IDLE_SECONDS = 3


def warm_up(store: Store, first_page_painted: threading.Event) -> None:
    """Fill the caches in the background when the app starts, before any page asks for them.

    The landing page needs the decisions too. The rest waits, or it would slow that page down.
    """

    def warm() -> None:
        with suppress(KinwordError):  # The page that needs the decisions will say what is wrong.
            decision_cache(store)
            first_page_painted.wait(_IDLE_SECONDS)
            state = review_state(store)
            if etymon_index(store)[0]:
                correspondences(store, *state.busiest_pair)
            _ = state.agreements  # Imports scikit-learn, so that the Team page need not.

    threading.Thread(target=warm, name="warming", daemon=True).start()
