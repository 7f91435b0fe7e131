"""What users remove is set aside instead of deleted, and their work stays with its meaning."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _set_aside_tables_and_drafts()
    _mark_model_made_words()
    _keep_editions()
    _add_renamings()


def _set_aside_tables_and_drafts() -> None:
    op.add_column("stat_tables", sa.Column("subjects", sa.JSON))
    op.add_column("stat_tables", sa.Column("removed_by", sa.String))
    op.add_column("table_versions", sa.Column("settings", sa.JSON))
    op.add_column("drafts", sa.Column("removed_by", sa.String))


def _keep_editions() -> None:
    op.add_column(
        "dictionary_parts", sa.Column("options", sa.JSON, nullable=False, server_default="{}")
    )
    op.create_table(
        "set_aside_dictionaries",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("replaced", sa.Boolean, nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        sa.Column("entries_by_language", sa.JSON, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_set_aside_dictionaries"),
        sqlite_autoincrement=True,
    )


def _mark_model_made_words() -> None:
    op.add_column(
        "dictionaries", sa.Column("predicted", sa.Boolean, nullable=False, server_default="0")
    )
    op.add_column("lexemes", sa.Column("origin", sa.String, nullable=False, server_default=""))
    op.execute(
        "UPDATE dictionaries SET predicted = 1 "
        "WHERE credit = 'Predicted by Kinword and accepted by its users'"
    )
    # Of '', 'predicted' and 'starter', the first in alphabetical order prevails.
    op.execute(
        """
        WITH origins AS (
            SELECT coalesce(l.merged_into, l.id) AS word,
                min(iif(d.starter, 'starter', iif(d.predicted, 'predicted', ''))) AS origin
            FROM entries e JOIN lexemes l ON l.id = e.lexeme_id
                JOIN dictionary_parts p ON p.id = e.part_id
                JOIN dictionaries d ON d.id = p.dictionary_id
            GROUP BY word
        )
        UPDATE lexemes SET origin = origins.origin FROM origins
        WHERE origins.word = lexemes.id AND origins.origin != ''
        """
    )


def _add_renamings() -> None:
    op.create_table(
        "renamings",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("former", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("is_undone", sa.Boolean, nullable=False),
    )
