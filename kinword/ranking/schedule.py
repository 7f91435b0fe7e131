from db.store import Store


def queue_due_rankings(store: Store) -> None:
    pass
