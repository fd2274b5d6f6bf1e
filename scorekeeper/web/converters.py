"""What may stand in an address."""

from werkzeug.routing import BaseConverter, IntegerConverter

ID = r"[\w-]{1,64}"


class IdConverter(BaseConverter):
    regex = ID


class NumberConverter(IntegerConverter):
    regex = r"[0-9]{1,9}"
