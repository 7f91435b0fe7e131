"""Reading a long decision log when the app starts, before any page asks for it."""

import threading
from contextlib import suppress

from core.errors import KinwordError
from db.review.decision_cache import ledger
from db.store import Store
from kinword.review.snapshot import snapshot

_IDLE_SECONDS = 3


def warm_up(store: Store, first_page_painted: threading.Event) -> None:
    """The landing page needs the ledger too. The rest waits, or it would slow that page down."""

    def warm() -> None:
        with suppress(KinwordError):  # The page that needs the decisions will say what is wrong.
            ledger(store)
            first_page_painted.wait(_IDLE_SECONDS)
            work = snapshot(store)
            if work.sets:
                work.correspondences(*work.busiest_pair)

    threading.Thread(target=warm, name="warming", daemon=True).start()
