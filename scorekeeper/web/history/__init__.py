"""Past games: History, a game’s own page, its photos, and the bin."""
