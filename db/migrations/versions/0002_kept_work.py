"""What users remove is set aside instead of deleted, and their work stays with its meaning."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
