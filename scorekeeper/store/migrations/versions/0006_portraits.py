"""A portrait for each player: the whole photo, a square of it, and the face that is cut from there."""

from alembic import op

revision = "0006"
down_revision = "0005"

STATEMENTS = """
ALTER TABLE players ADD COLUMN portrait TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN square TEXT NOT NULL DEFAULT '[50,50,100]';
ALTER TABLE players ADD COLUMN face TEXT NOT NULL DEFAULT ''
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
