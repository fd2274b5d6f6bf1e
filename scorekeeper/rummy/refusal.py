"""The way to say no. Every message names its cause, in words fit to show the family."""


class Refused(Exception):
    """Nothing was changed, and the message says why."""
