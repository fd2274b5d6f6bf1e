"""The household’s data: one function, and one transaction, for each thing that a user does."""
