"""A merged player is kept, out of sight, with the games that they brought."""

from alembic import op

revision = "0007"
down_revision = "0006"

STATEMENTS = """
ALTER TABLE players ADD COLUMN merged_into INTEGER REFERENCES players (id);
ALTER TABLE players ADD COLUMN brought TEXT NOT NULL DEFAULT '[]'
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
