"""The household's data: one function, and one transaction, for each thing that a user does.

The database   db, models, columns, schema and migrations/; household and disk (the data folder)
Games          saved (reading one), games and play (changing one), results, guests, last_time, bin
From a tablet  hand_over, through entries, merging and clock; versions (a game that went two ways)
From the past  past, imports, likeness
The rest       rule_sets; players and people (how they are shown); photos, portraits and jpegs
"""
