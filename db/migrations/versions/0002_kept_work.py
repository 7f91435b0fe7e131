"""What users remove is set aside instead of deleted, and their work stays with its meaning."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _set_aside_tables_and_drafts()
    _keep_edits_and_plans()
    _rename_the_first_neural_planner()
    _mark_model_made_words()
    _activate_runs_as_they_finished()
    _keep_editions()
    _unify_modifier_acute()
    _keep_replaced_files()
    _add_renamings()
    _add_etymons()
    _turn_notes_into_etymons()
    _add_held_out_sides_and_chosen_models()


def _set_aside_tables_and_drafts() -> None:
    op.add_column("stat_tables", sa.Column("subjects", sa.JSON))
    op.add_column("stat_tables", sa.Column("removed_by", sa.String))
    op.add_column("table_versions", sa.Column("settings", sa.JSON))
    op.add_column("drafts", sa.Column("removed_by", sa.String))


def _keep_edits_and_plans() -> None:
    """Earlier drafts and ratings have no record of their plans, so no planner learns from them."""
    op.add_column("ratings", sa.Column("plan", sa.JSON))
    op.add_column("drafts", sa.Column("offered", sa.JSON))
    op.add_column("drafts", sa.Column("edited_by", sa.String))
    op.add_column("drafts", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "draft_states",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "draft_id",
            sa.Integer,
            sa.ForeignKey("drafts.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("is_undone", sa.Boolean, nullable=False),
        sa.Column("version_id", sa.Integer, sa.ForeignKey("table_versions.id"), nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
    )


def _rename_the_first_neural_planner() -> None:
    """It is the thesis's Algorithm 1. Its ratings must not count for the planner with its name."""
    op.execute("UPDATE ratings SET planner = 'thesis' WHERE planner = 'neural'")
    op.execute(
        "UPDATE drafts SET planner = 'thesis', report = json_set(report, '$.planner', 'thesis') "
        "WHERE planner = 'neural'"
    )


def _unify_modifier_acute() -> None:
    """U+02CA is now one of the marks that stand for the soft sign, which search ignores."""
    op.execute(
        "UPDATE lexemes SET spelling = replace(spelling, char(714), char(697)), "
        "headword_key = replace(headword_key, char(714), '') WHERE instr(spelling, char(714))"
    )


def _activate_runs_as_they_finished() -> None:
    """The worker read the clock twice. Now the two times differ only if a user chose the run."""
    op.execute(
        "UPDATE runs SET activated_at = finished_at "
        "WHERE (julianday(activated_at) - julianday(finished_at)) * 86400 < 0.01"
    )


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


def _keep_replaced_files() -> None:
    """Paradigm files, treebanks and vector files may now have namesakes that are set aside."""
    for table, unique, last in (
        ("paradigm_files", "language_name", None),
        ("meaning_resources", "kind_language_name", "content"),
    ):
        with op.batch_alter_table(
            table, recreate="always", table_kwargs={"sqlite_autoincrement": True}
        ) as batch:
            batch.drop_constraint(f"uq_{table}_{unique}")
            flag = sa.Column("is_set_aside", sa.Boolean, nullable=False, server_default="0")
            batch.add_column(flag, insert_before=last)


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


def _add_etymons() -> None:
    op.create_table(
        "etymons",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("words", sa.JSON, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False, index=True),
        sa.Column("is_hidden", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "etymon_versions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "number", sa.Integer, sa.ForeignKey("etymons.number"), nullable=False, index=True
        ),
        sa.Column("save", sa.String, nullable=False, index=True),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.Column("is_aligned", sa.Boolean, nullable=False, index=True),
        sa.Column("is_undone", sa.Boolean, nullable=False),
    )
    op.create_table(
        "sources",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("save", sa.String, nullable=False, index=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("fields", sa.JSON, nullable=False),
        sa.Column("is_undone", sa.Boolean, nullable=False),
    )


def _turn_notes_into_etymons() -> None:
    """A note was kept with one word, and replaced that word's earlier notes.

    Each such word's set gets a number here. The others get theirs when they are first read.
    """
    notes = """
        WITH notes AS (
            SELECT a.*, coalesce(l.merged_into, l.id) AS survivor
            FROM annotations a JOIN lexemes l ON l.id = a.word
        )
    """
    op.execute(
        f"{notes} INSERT INTO etymons (words, revision) "
        "SELECT json_array(survivor), 1 FROM notes GROUP BY survivor ORDER BY min(id)"
    )
    op.execute(
        f"""{notes}
        INSERT INTO etymon_versions (number, save, author, time, is_aligned, is_undone, content)
        SELECT number, 'note ' || id, author, time, 0, 0, json_object(
            'members', json(iif(
                proto_form || citation || note = '', '[]', json_array(json_object('word', word))
            )),
            'proto_forms',
            json(iif(proto_form = '', '[]', json_array(json_object('form', proto_form)))),
            'citations',
            json(iif(citation = '', '[]', json_array(json_object('source', citation)))),
            'note', note
        )
        FROM notes JOIN etymons ON words = json_array(survivor) ORDER BY id
        """
    )
    op.drop_table("annotations")


def _add_held_out_sides_and_chosen_models() -> None:
    op.create_table(
        "held_out_sides",
        sa.Column("a", sa.Integer, sa.ForeignKey("lexemes.id"), primary_key=True),
        sa.Column("b", sa.Integer, sa.ForeignKey("lexemes.id"), primary_key=True),
        sa.Column("is_held_out", sa.Boolean, nullable=False),
    )
    op.create_table(
        "chosen_models",
        sa.Column("languages", sa.String, primary_key=True),
        sa.Column("model", sa.String, nullable=False),
    )


def _add_renamings() -> None:
    op.create_table(
        "renamings",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("former", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("is_undone", sa.Boolean, nullable=False),
    )
