"""First release."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "dictionaries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("credit", sa.String(), nullable=False),
        sa.Column("licence", sa.String(), nullable=False),
        sa.Column("starter", sa.Boolean(), nullable=False),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dictionaries")),
        sa.UniqueConstraint("name", name=op.f("uq_dictionaries_name")),
    )
    op.create_table(
        "form_corrections",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("lemma", sa.String(), nullable=False),
        sa.Column("form", sa.String(), nullable=False),
        sa.Column("tags", sa.String(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_form_corrections")),
        info={"append_only": True},
    )
    with op.batch_alter_table("form_corrections", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_form_corrections_language"), ["language"], unique=False
        )

    op.create_table(
        "languages",
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("starter", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("code", name=op.f("pk_languages")),
    )
    op.create_table(
        "lexemes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("headword", sa.String(), nullable=False),
        sa.Column("spelling", sa.String(), nullable=False),
        sa.Column("pos", sa.String(), nullable=False),
        sa.Column("homonym", sa.Integer(), nullable=False),
        sa.Column("transcribed", sa.Boolean(), nullable=False),
        sa.Column("merged_into", sa.Integer(), nullable=True),
        sa.Column("in_use", sa.Boolean(), nullable=False),
        sa.Column("headword_key", sa.String(), nullable=False),
        sa.Column("gloss_key", sa.String(), nullable=False),
        sa.Column("glosses", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["merged_into"], ["lexemes.id"], name=op.f("fk_lexemes_merged_into")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lexemes")),
    )
    with op.batch_alter_table("lexemes", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_lexemes_language_in_use"), ["language", "in_use"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_lexemes_merged_into"), ["merged_into"], unique=False)

    op.create_table(
        "meaning_resources",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_meaning_resources")),
        sa.UniqueConstraint(
            "kind", "language", "name", name=op.f("uq_meaning_resources_kind_language_name")
        ),
    )
    op.create_table(
        "paradigm_files",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_paradigm_files")),
        sa.UniqueConstraint("language", "name", name=op.f("uq_paradigm_files_language_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("parent_id", sa.Integer(), nullable=True),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("message", sa.String(), nullable=False),
        sa.Column("inputs", sa.JSON(), nullable=False),
        sa.Column("metrics", sa.JSON(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.Column("activated_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["parent_id"], ["runs.id"], name=op.f("fk_runs_parent_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_runs")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("runs", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_runs_kind_subject"), ["kind", "subject"], unique=False)
        batch_op.create_index(batch_op.f("ix_runs_state"), ["state"], unique=False)

    op.create_table(
        "stat_tables",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("choices", sa.JSON(), nullable=False),
        sa.Column("corrections", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_stat_tables")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "annotations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("word", sa.Integer(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.Column("proto_form", sa.String(), nullable=False),
        sa.Column("citation", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["word"], ["lexemes.id"], name=op.f("fk_annotations_word")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_annotations")),
        info={"append_only": True},
    )
    op.create_table(
        "decisions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("a", sa.Integer(), nullable=False),
        sa.Column("b", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.String(), nullable=True),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("citation", sa.String(), nullable=False),
        sa.Column("proto_form", sa.String(), nullable=False),
        sa.Column("borrower", sa.Integer(), nullable=True),
        sa.Column("donor", sa.String(), nullable=False),
        sa.Column("settles", sa.Boolean(), nullable=False),
        sa.Column("batch", sa.String(), nullable=False),
        sa.Column("undoes", sa.String(), nullable=True),
        sa.CheckConstraint("a < b", name=op.f("ck_decisions_pair_order")),
        sa.ForeignKeyConstraint(["a"], ["lexemes.id"], name=op.f("fk_decisions_a")),
        sa.ForeignKeyConstraint(["b"], ["lexemes.id"], name=op.f("fk_decisions_b")),
        sa.ForeignKeyConstraint(["borrower"], ["lexemes.id"], name=op.f("fk_decisions_borrower")),
        sa.ForeignKeyConstraint(["undoes"], ["decisions.uid"], name=op.f("fk_decisions_undoes")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_decisions")),
        sa.UniqueConstraint("uid", name=op.f("uq_decisions_uid")),
        sa.UniqueConstraint("undoes", name=op.f("uq_decisions_undoes")),
        info={"append_only": True},
    )
    with op.batch_alter_table("decisions", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_decisions_a_b"), ["a", "b"], unique=False)
        batch_op.create_index(batch_op.f("ix_decisions_author"), ["author"], unique=False)
        batch_op.create_index(batch_op.f("ix_decisions_b"), ["b"], unique=False)
        batch_op.create_index(batch_op.f("ix_decisions_batch"), ["batch"], unique=False)

    op.create_table(
        "dictionary_parts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("dictionary_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("format", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("entries_by_language", sa.JSON(), nullable=False),
        sa.Column("judgements", sa.Boolean(), nullable=False),
        sa.Column("problems", sa.JSON(), nullable=False),
        sa.Column("original", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["dictionary_id"], ["dictionaries.id"], name=op.f("fk_dictionary_parts_dictionary_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dictionary_parts")),
    )
    with op.batch_alter_table("dictionary_parts", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_dictionary_parts_dictionary_id"), ["dictionary_id"], unique=False
        )

    op.create_table(
        "pair_suggestions",
        sa.Column("a", sa.Integer(), nullable=False),
        sa.Column("b", sa.Integer(), nullable=False),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.CheckConstraint("a < b", name=op.f("ck_pair_suggestions_pair_order")),
        sa.ForeignKeyConstraint(["a"], ["lexemes.id"], name=op.f("fk_pair_suggestions_a")),
        sa.ForeignKeyConstraint(["b"], ["lexemes.id"], name=op.f("fk_pair_suggestions_b")),
        sa.PrimaryKeyConstraint("a", "b", name=op.f("pk_pair_suggestions")),
    )
    op.create_table(
        "paradigm_forms",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("file_id", sa.Integer(), nullable=False),
        sa.Column("lemma", sa.String(), nullable=False),
        sa.Column("form", sa.String(), nullable=False),
        sa.Column("tags", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["file_id"],
            ["paradigm_files.id"],
            name=op.f("fk_paradigm_forms_file_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_paradigm_forms")),
    )
    with op.batch_alter_table("paradigm_forms", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_paradigm_forms_file_id"), ["file_id"], unique=False)

    op.create_table(
        "table_versions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("observations", sa.Integer(), nullable=False),
        sa.Column("last_period", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("parquet", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"],
            ["stat_tables.id"],
            name=op.f("fk_table_versions_table_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_table_versions")),
        sa.UniqueConstraint("table_id", "number", name=op.f("uq_table_versions_table_id_number")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "translations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("a", sa.Integer(), nullable=False),
        sa.Column("b", sa.Integer(), nullable=False),
        sa.Column("accepted", sa.Boolean(), nullable=True),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.CheckConstraint("a < b", name=op.f("ck_translations_ordered")),
        sa.ForeignKeyConstraint(["a"], ["lexemes.id"], name=op.f("fk_translations_a")),
        sa.ForeignKeyConstraint(["b"], ["lexemes.id"], name=op.f("fk_translations_b")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_translations")),
        info={"append_only": True},
    )
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("headline", sa.String(), nullable=False),
        sa.Column("planner", sa.String(), nullable=False),
        sa.Column("report", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["version_id"],
            ["table_versions.id"],
            name=op.f("fk_drafts_version_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_drafts")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("drafts", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_drafts_version_id"), ["version_id"], unique=False)

    op.create_table(
        "entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("part_id", sa.Integer(), nullable=False),
        sa.Column("lexeme_id", sa.Integer(), nullable=False),
        sa.Column("headword", sa.String(), nullable=False),
        sa.Column("pos", sa.String(), nullable=False),
        sa.Column("homonym", sa.Integer(), nullable=False),
        sa.Column("glosses", sa.String(), nullable=False),
        sa.Column("concept", sa.String(), nullable=False),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("cognate_set", sa.String(), nullable=False),
        sa.Column("borrowed", sa.Boolean(), nullable=False),
        sa.Column("cognates", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["lexeme_id"], ["lexemes.id"], name=op.f("fk_entries_lexeme_id")),
        sa.ForeignKeyConstraint(
            ["part_id"], ["dictionary_parts.id"], name=op.f("fk_entries_part_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entries")),
    )
    with op.batch_alter_table("entries", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_entries_lexeme_id"), ["lexeme_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_entries_part_id"), ["part_id"], unique=False)

    op.create_table(
        "ratings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("version_id", sa.Integer(), nullable=True),
        sa.Column("rater", sa.String(), nullable=False),
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("planner", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("topical", sa.Integer(), nullable=False),
        sa.Column("coherent", sa.Integer(), nullable=False),
        sa.Column("useful", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.CheckConstraint(
            "min(topical, coherent, useful) >= 1 AND max(topical, coherent, useful) <= 7",
            name=op.f("ck_ratings_scale"),
        ),
        sa.ForeignKeyConstraint(
            ["version_id"],
            ["table_versions.id"],
            name=op.f("fk_ratings_version_id"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ratings")),
        sa.UniqueConstraint(
            "version_id",
            "rater",
            "area",
            "planner",
            name=op.f("uq_ratings_version_id_rater_area_planner"),
        ),
    )
