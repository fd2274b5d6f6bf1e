"""Reading a PDF back."""

import re
from io import BytesIO
from types import SimpleNamespace

from helpers import words
from pypdf import PdfReader

SIZES = {"letter": [612, 792], "a4": [595, 842]}


def squeezed(text):
    """A PDF keeps letters and where they stand, but not always the spaces between them."""
    return "".join(text.split())


class Wording:
    text: str

    def says(self, *phrases):
        """All of them, in this order."""
        return bool(re.search(".*".join(re.escape(squeezed(phrase)) for phrase in phrases), self.text))


class Preview(Wording):
    """The document on a Print page, which has the PDF's words and is far quicker to make."""

    def __init__(self, page):
        self.text = squeezed(words(SimpleNamespace(text=page.text.partition('aria-label="Preview">')[2])))


class Paper(PdfReader, Wording):
    def __init__(self, data):
        super().__init__(BytesIO(data))
        self.text = squeezed("".join(page.extract_text() for page in self.pages))
        self.sizes = [[round(side) for side in page.mediabox[2:]] for page in self.pages]

    def smallest_type(self):
        sizes = []

        def note(text, page_matrix, text_matrix, font, size):
            sizes.extend([size * abs(page_matrix[0] * text_matrix[0])] if text.strip() else [])

        for page in self.pages:
            page.extract_text(visitor_text=note)
        return round(min(sizes), 1)
