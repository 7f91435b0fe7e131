"""The store's tables, a module for each subject."""

import importlib
import pkgutil

from sqlalchemy import MetaData

from db.models.base import Base


def all_tables() -> MetaData:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return Base.metadata
