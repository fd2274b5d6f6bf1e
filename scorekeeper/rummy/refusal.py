"""The ways of saying no. Every message names its cause, in words fit to show the family."""


class Refused(Exception):
    pass


class Conflict(Refused):
    """Another device saved the same round with other numbers."""
