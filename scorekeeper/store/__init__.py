"""The household's data: one function, and one transaction, for each thing that a user does.

The database   db, models, tables, migrations/, schema, opening; household (the data folder)
Playing        games, saved, play, before_play, guests, last_time, activity;
               entries and tablet_file (what a tablet hands over)
Rules          rule_sets, rule_edits, rulings
Players        players (changing them), people (how they are shown)
Past games     past, imports, likeness, bin
Photos         photos, photo_files, jpegs
History        order (which games count, and in what order), history, search, chapters, finding, evenings
Statistics     results stores each game's figures, which standings, records, streaks and careers read.
               book, profile and memories gather those for Records, a player's page and Home
Backups        backups, restore, disk
"""
