"""Keeps score for contract rummy played with real cards."""
