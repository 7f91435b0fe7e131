"""A made-up next release, whose migration rewrites a table, to try migrating with."""

import shutil

from db import schema

_SCRIPT = """
import sqlalchemy as sa
from alembic import op

revision = "9000"
down_revision = "{latest}"


def upgrade():
    op.create_table("trial", sa.Column("id", sa.Integer, primary_key=True))
    with op.batch_alter_table("lexemes", recreate="always") as table:
        table.add_column(sa.Column("trial", sa.String))
    {last_step}
"""


def next_release(folder, *, last_step="pass"):
    """A folder to put in `db.schema.MIGRATIONS`."""
    shutil.copytree(schema.MIGRATIONS, folder)
    script = _SCRIPT.format(latest=schema.known_versions()[-1], last_step=last_step)
    (folder / "versions" / "9000_trial.py").write_text(script)
    return folder
