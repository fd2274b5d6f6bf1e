"""The games: rules, moves, and what follows from them. No Flask, no database.

A rule set   rules (the data), contracts, values, rulings, limits, rules_file and presets/
Playing      moves, check (may one be made?), then replay, which runs table, scoring and pot
Old sheets   written, doubts, mending, dates
Afterwards   results
Wording      telling, words
"""


class Refused(Exception):
    """Nothing was changed, and the message says why, in words fit to show the family."""
