"""The household's data: one function, and one transaction, for each thing that a user does.

The database   db, models and migrations/; household (the data folder)
Games          saved (reading one), games and play (changing one), results, bin
From a tablet  hand_over, through entries, merging and clock; later_rounds
From the past  past, imports
The rest       rule_sets; players and people (how they are shown); photos and jpegs
"""
