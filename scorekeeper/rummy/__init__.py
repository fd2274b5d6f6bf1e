"""The games: rules, moves, and what follows from them. No Flask, no database.

A rule set         rules (the data), rules_file and presets/, limits, rulings
Reading its words  contracts, values, card_names
Playing            moves, check and two_screens (may a move be made?), then replay, which runs table,
                   scoring and pot
Old sheets         written, doubts, mending, dates
Afterwards         results, race, story, settling
Wording            telling, words, initials, refusal
"""
