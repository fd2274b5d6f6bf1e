"""The games: rules, moves, and what follows from them. No Flask, no database."""
