"""Rulings are sentences, built-in games can be changed in place, and going out can be worth points.

Stored answers are put as sentences when they are read. One about a starred sentence names it only by a
checksum, and rules lose their stars when they are next saved, so the starred rules are kept beside it.
"""

from alembic import op

revision = "0004"
down_revision = "0003"

STATEMENTS = """
ALTER TABLE rulings ADD COLUMN starred TEXT NOT NULL DEFAULT '[]';

UPDATE rulings SET starred = (
    SELECT json_group_array(json(written))
    FROM (SELECT body AS written FROM rule_sets UNION SELECT body FROM rule_copies)
    WHERE instr(written, '*')
) WHERE instr(body, '"star')
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
