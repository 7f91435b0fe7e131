"""Loading an ordering model without keeping a page waiting. It takes torch and an encoder."""

import threading
from concurrent.futures import Future
from weakref import WeakKeyDictionary

from core.ordering.orderer import Orderer
from db.store import Store
from kinword.ordering.models import load_orderer

_KEPT = 3
"""Each loaded model holds an encoder of its own, of about 100 MB."""

_loads: WeakKeyDictionary[Store, dict[str, Future[Orderer]]] = WeakKeyDictionary()
_lock = threading.Lock()


def begin_loading(store: Store, name: str) -> Future[Orderer]:
    """The one load of this model that all sessions share."""
    with _lock:
        loads = _loads.setdefault(store, {})
        if name not in loads:
            finished = [other for other, load in loads.items() if load.done()]
            for other in finished[: max(len(loads) + 1 - _KEPT, 0)]:
                del loads[other]
            loads[name] = Future()
            threading.Thread(target=_load, args=(store, name, loads[name]), daemon=True).start()
        return loads[name]


def begun(store: Store, name: str) -> Future[Orderer] | None:
    return _loads.get(store, {}).get(name)


def forget(store: Store, name: str) -> None:
    """Let a load that failed be tried again."""
    with _lock:
        _loads.get(store, {}).pop(name, None)


def _load(store: Store, name: str, result: Future[Orderer]) -> None:
    try:
        orderer = load_orderer(store, name)
        # The first call is the slow one.
        orderer.precedence(["Prices rose in May.", "They had fallen in April."])
    except Exception as error:
        result.set_exception(error)
    else:
        result.set_result(orderer)
