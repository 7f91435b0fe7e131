"""Draft the next migration from the difference between the models and the latest version."""

import sys

from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from db.base import all_tables
from db.schema import MIGRATIONS, known_versions

all_tables()  # Declares the models to compare with.
with create_engine("sqlite://").begin() as connection:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS))
    command.upgrade(config, "head")
    revision = f"{len(known_versions()) + 1:04}"
    command.revision(config, message=sys.argv[1], autogenerate=True, rev_id=revision)
