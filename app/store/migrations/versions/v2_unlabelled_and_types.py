"""Unlabelled texts, and the types of a version's slots."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("versions", sa.Column("types", sa.JSON(), nullable=False, server_default="{}"))
    op.create_table(
        "unlabelled",
        sa.Column("domain", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("texts", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["domain"], ["domains.name"]),
        sa.PrimaryKeyConstraint("domain", "revision"),
    )
