"""Where Kinword keeps the store and its downloads."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

if TYPE_CHECKING:
    from db.store import Store as Store


def home_folder() -> Path:
    return Path(os.environ.get("KINWORD_HOME") or platformdirs.user_data_dir("kinword")).resolve()


def data_folder() -> Path:
    return Path(os.environ.get("KINWORD_DATA") or platformdirs.user_cache_dir("kinword")).resolve()


def open_store() -> "Store":
    """The user's store. SQLAlchemy is imported only now, so that `--help` stays quick."""
    from db.store import Store

    return Store.open(home_folder())
