"""Getting ready for the review pages while nobody waits for them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from core.errors import KinwordError
from db.etymology.etymon_cache import etymon_index
from db.review.decision_cache import decision_cache
from db.store import Store
from kinword.etymology.alignments import unit_splitter
from kinword.review.laws import correspondences
from kinword.review.state import review_state

_FIRST_PAGE_SECONDS = 3
_MOST_WAIT_SECONDS = 10


class PageActivity:
    """Counts the pages that are being drawn. Background work shares Python's one lock with them."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._begun = self._ended = 0

    @contextmanager
    def drawing(self) -> Iterator[None]:
        with self._changed:
            self._begun += 1
        try:
            yield
        finally:
            with self._changed:
                self._ended += 1
                self._changed.notify_all()

    def wait_for_first_page(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._ended, _FIRST_PAGE_SECONDS)

    def wait_until_idle(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._begun == self._ended, _MOST_WAIT_SECONDS)


def warm_up(store: Store, pages: PageActivity) -> threading.Thread:
    """Fill the caches in the background when the app starts, before any page asks for them.

    The landing page needs the decisions too. The rest waits, or it would slow that page down. A
    page that has waited for the etymons is also drawn before the next step begins.
    """

    def warm() -> None:
        with suppress(KinwordError):  # The page that needs the decisions will say what is wrong.
            decision_cache(store)
            pages.wait_for_first_page()
            index = etymon_index(store)[0]
            for word in {word.language: word for word in index.words.values()}.values():
                pages.wait_until_idle()
                unit_splitter(store)(word)  # Finds the language's sound units, for alignments.
            pages.wait_until_idle()
            state = review_state(store)
            if index:
                pages.wait_until_idle()
                correspondences(store, *state.busiest_pair)
            pages.wait_until_idle()
            _ = state.agreements  # Imports scikit-learn, so that the Team page need not.

    thread = threading.Thread(target=warm, name="warming", daemon=True)
    thread.start()
    return thread
