"""First release. Constraints and indexes are named by the convention in `db.base`."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_table(
        "dictionaries",
        *_columns(sa.String, "name", "credit", "licence"),
        *_columns(sa.Boolean, "starter"),
        *_columns(sa.DateTime, "imported_at"),
        sa.UniqueConstraint("name"),
    )
    _create_table(
        "form_corrections",
        *_columns(sa.String, "language", "lemma", "form", "tags", "author"),
        *_columns(sa.DateTime, "time"),
    )
    op.create_index(None, "form_corrections", ["language"])
    op.create_table(
        "languages",
        sa.Column("code", sa.String, primary_key=True),
        *_columns(sa.Integer, "words"),
        *_columns(sa.Boolean, "starter"),
        *_columns(sa.String, "revision"),
    )
    _create_table(
        "lexemes",
        *_columns(sa.String, "language", "headword", "spelling", "pos"),
        *_columns(sa.Integer, "homonym"),
        *_columns(sa.Boolean, "transcribed"),
        *_columns(sa.Integer, "merged_into", nullable=True),
        *_columns(sa.Boolean, "in_use"),
        *_columns(sa.String, "headword_key", "gloss_key", "glosses"),
        *_references("lexemes.id", "merged_into"),
    )
    op.create_index(None, "lexemes", ["language", "in_use"])
    op.create_index(None, "lexemes", ["merged_into"])
    _create_table(
        "meaning_resources",
        *_columns(sa.String, "kind", "language", "name"),
        *_columns(sa.Integer, "size"),
        *_columns(sa.String, "digest"),
        *_columns(sa.DateTime, "imported_at"),
        *_columns(sa.LargeBinary, "content"),
        sa.UniqueConstraint("kind", "language", "name"),
    )
    _create_table(
        "paradigm_files",
        *_columns(sa.String, "language", "name"),
        *_columns(sa.DateTime, "imported_at"),
        sa.UniqueConstraint("language", "name"),
        autoincrement=True,
    )
    _create_table(
        "runs",
        *_columns(sa.String, "kind", "subject"),
        *_columns(sa.Integer, "parent_id", nullable=True),
        *_columns(sa.JSON, "settings"),
        *_columns(sa.Integer, "seed"),
        *_columns(sa.String, "state"),
        *_columns(sa.Integer, "attempts"),
        *_columns(sa.Double, "progress"),
        *_columns(sa.String, "message"),
        *_columns(sa.JSON, "inputs", "metrics", "files"),
        *_columns(sa.DateTime, "queued_at"),
        *_columns(sa.DateTime, "started_at", "finished_at", "activated_at", nullable=True),
        *_references("runs.id", "parent_id"),
        autoincrement=True,
    )
    op.create_index(None, "runs", ["kind", "subject"])
    op.create_index(None, "runs", ["state"])
    _create_table(
        "stat_tables",
        *_columns(sa.String, "origin", "address"),
        *_columns(sa.JSON, "choices", "corrections"),
        autoincrement=True,
    )
    _create_table(
        "annotations",
        *_columns(sa.Integer, "word"),
        *_columns(sa.String, "author"),
        *_columns(sa.DateTime, "time"),
        *_columns(sa.String, "proto_form", "citation", "note"),
        *_references("lexemes.id", "word"),
    )
    _create_table(
        "decisions",
        *_columns(sa.String, "uid"),
        *_columns(sa.Integer, "a", "b"),
        *_columns(sa.String, "verdict", nullable=True),
        *_columns(sa.String, "author"),
        *_columns(sa.DateTime, "time"),
        *_columns(sa.String, "note", "citation", "proto_form"),
        *_columns(sa.Integer, "borrower", nullable=True),
        *_columns(sa.String, "donor"),
        *_columns(sa.Boolean, "settles"),
        *_columns(sa.String, "batch"),
        *_columns(sa.String, "undoes", nullable=True),
        sa.CheckConstraint("a < b", name="pair_order"),
        *_references("lexemes.id", "a", "b", "borrower"),
        *_references("decisions.uid", "undoes"),
        sa.UniqueConstraint("uid"),
        sa.UniqueConstraint("undoes"),
    )
    for columns in (["a", "b"], ["author"], ["b"], ["batch"]):
        op.create_index(None, "decisions", columns)
    _create_table(
        "dictionary_parts",
        *_columns(sa.Integer, "dictionary_id"),
        *_columns(sa.String, "name", "format", "digest"),
        *_columns(sa.JSON, "entries_by_language"),
        *_columns(sa.Boolean, "judgements"),
        *_columns(sa.JSON, "problems"),
        *_columns(sa.LargeBinary, "original", nullable=True),
        *_references("dictionaries.id", "dictionary_id"),
    )
    op.create_index(None, "dictionary_parts", ["dictionary_id"])
    op.create_table(
        "pair_suggestions",
        *_columns(sa.Integer, "a", "b", "times"),
        sa.CheckConstraint("a < b", name="pair_order"),
        *_references("lexemes.id", "a", "b"),
        sa.PrimaryKeyConstraint("a", "b"),
    )
    _create_table(
        "paradigm_forms",
        *_columns(sa.Integer, "file_id"),
        *_columns(sa.String, "lemma", "form", "tags"),
        *_references("paradigm_files.id", "file_id", ondelete="CASCADE"),
    )
    op.create_index(None, "paradigm_forms", ["file_id"])
    _create_table(
        "table_versions",
        *_columns(sa.Integer, "table_id", "number"),
        *_columns(sa.String, "title", "note"),
        *_columns(sa.Integer, "observations"),
        *_columns(sa.String, "last_period"),
        *_columns(sa.DateTime, "created_at"),
        *_columns(sa.String, "digest"),
        *_columns(sa.LargeBinary, "parquet"),
        *_references("stat_tables.id", "table_id", ondelete="CASCADE"),
        sa.UniqueConstraint("table_id", "number"),
        autoincrement=True,
    )
    _create_table(
        "translations",
        *_columns(sa.Integer, "a", "b"),
        *_columns(sa.Boolean, "accepted", nullable=True),
        *_columns(sa.String, "author"),
        *_columns(sa.DateTime, "time"),
        sa.CheckConstraint("a < b", name="ordered"),
        *_references("lexemes.id", "a", "b"),
    )
    _create_table(
        "drafts",
        *_columns(sa.Integer, "version_id"),
        *_columns(sa.String, "author"),
        *_columns(sa.DateTime, "saved_at"),
        *_columns(sa.String, "headline", "planner"),
        *_columns(sa.JSON, "report"),
        *_references("table_versions.id", "version_id", ondelete="CASCADE"),
        autoincrement=True,
    )
    op.create_index(None, "drafts", ["version_id"])
    _create_table(
        "entries",
        *_columns(sa.Integer, "part_id", "lexeme_id"),
        *_columns(sa.String, "headword", "pos"),
        *_columns(sa.Integer, "homonym"),
        *_columns(sa.String, "glosses", "concept", "place"),
        *_columns(sa.Integer, "position"),
        *_columns(sa.String, "cognate_set"),
        *_columns(sa.Boolean, "borrowed"),
        *_columns(sa.String, "cognates"),
        *_references("lexemes.id", "lexeme_id"),
        *_references("dictionary_parts.id", "part_id"),
    )
    op.create_index(None, "entries", ["lexeme_id"])
    op.create_index(None, "entries", ["part_id"])
    scale = "min(topical, coherent, useful) >= 1 AND max(topical, coherent, useful) <= 7"
    _create_table(
        "ratings",
        *_columns(sa.Integer, "version_id", nullable=True),
        *_columns(sa.String, "rater", "area", "planner", "text"),
        *_columns(sa.Integer, "topical", "coherent", "useful"),
        *_columns(sa.DateTime, "created_at"),
        sa.CheckConstraint(scale, name="scale"),
        *_references("table_versions.id", "version_id", ondelete="SET NULL"),
        sa.UniqueConstraint("version_id", "rater", "area", "planner"),
    )


def _create_table(name: str, *items: sa.schema.SchemaItem, autoincrement: bool = False) -> None:
    """A table whose primary key is `id`."""
    key = sa.Column("id", sa.Integer, primary_key=True)
    op.create_table(name, key, *items, sqlite_autoincrement=autoincrement)


def _columns(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]


def _references(target: str, *columns: str, ondelete: str | None = None) -> list[sa.Constraint]:
    return [sa.ForeignKeyConstraint([column], [target], ondelete=ondelete) for column in columns]
