"""The household's id, games that have a second version, and the time at which stakes were edited.

A round may also hold a typed score for someone who missed it. Without one, it means what it did.
"""

from alembic import op

revision = "0005"
down_revision = "0004"

STATEMENTS = """
CREATE TABLE household (id TEXT NOT NULL PRIMARY KEY);
INSERT INTO household VALUES (lower(hex(randomblob(8))));

ALTER TABLE games ADD COLUMN version_of TEXT;
ALTER TABLE games ADD COLUMN undecided BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN notice TEXT NOT NULL DEFAULT '';
CREATE INDEX ix_games_version_of ON games (version_of);

ALTER TABLE rule_sets ADD COLUMN stakes_edited_at TEXT
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
