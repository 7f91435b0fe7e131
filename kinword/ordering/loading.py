"""Loading an ordering model without keeping a page waiting. It takes torch and an encoder."""

import threading
from concurrent.futures import Future

from core.ordering.orderer import Orderer
from db.cache import cached
from db.store import Store
from kinword.ordering.models import load_orderer

_KEPT = 3
"""Each loaded model holds an encoder of its own, of about 100 MB."""


@cached(keep=_KEPT)
def begin_loading(store: Store, name: str) -> Future[Orderer]:
    """The one load of this model that all sessions share."""
    load: Future[Orderer] = Future()
    threading.Thread(target=_load, args=(store, name, load), daemon=True).start()
    return load


begun = begin_loading.peek
forget = begin_loading.forget  # Lets a load that failed be tried again.


def _load(store: Store, name: str, result: Future[Orderer]) -> None:
    try:
        orderer = load_orderer(store, name)
        # The first call is the slow one.
        orderer.precedence(["Prices rose in May.", "They had fallen in April."])
    except Exception as error:
        result.set_exception(error)
    else:
        result.set_result(orderer)
