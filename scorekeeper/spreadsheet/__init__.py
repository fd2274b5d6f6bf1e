"""Score sheets in and out. `plan.py` is the way in, and `export.py` the way out.

Every filled cell has a use that was declared or confirmed, or reading stops and points at it.

1. `files`    Bytes become rows of `cells`, if they are within the limits.
2. `tables`   Rows become titles, headings and the rows under them.
3. `columns`  Each column gets a use, by the `words` that the manual lists.
4. `layouts`  Each becomes the same `lines`, if need be by `turning`: a round, its `dates`, and its cells.
5. `players`  Each of the `names` is a player's, or is asked about.
6. `blocks`   The lines are parted into games, once it is known what the `numbers` are.
7. `games`    Each is read under its `game_rules`, and `checking` holds it to `rummy.doubts`.

`reading` holds the family's choices, and the questions that are still open.
"""
