"""HTML to PDF and PNG. Nothing else imports WeasyPrint, and only the printer's own process imports this."""

import html
import io
import logging
import mimetypes
import re
from base64 import b64decode
from functools import cache, lru_cache
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from ..assets import STATIC, font_file

BASE = "http://scorekeeper.invalid/"
PICTURE_WIDTH = 1080
_PHOTO = "data:image/jpeg;base64,"
_OWN = {f"{BASE}static/{path.relative_to(STATIC).as_posix()}": path for path in STATIC.rglob("*.*")}


class OwnAssets(URLFetcher):  # type: ignore[misc]
    def fetch(self, url: str, headers: object = None) -> Any:
        if url.startswith(_PHOTO):
            return URLFetcherResponse(
                url, b64decode(url.removeprefix(_PHOTO)), {"Content-Type": "image/jpeg"}
            )
        path: Path | None = _OWN.get(url) or font_file(url.removeprefix(f"{BASE}fonts/"))
        if path is None:
            raise ValueError(f"Not one of our own files: {url}")
        kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": kind})


_FONTS = FontConfiguration()
_PICTURES: dict[str, Any] = {}


@cache
def _stylesheet(url: str) -> Any:
    return CSS(url, url_fetcher=OwnAssets(), font_config=_FONTS)


def pdf(source: str) -> bytes:
    page = HTML(string=source, base_url=f"{BASE}static/", url_fetcher=OwnAssets())
    styles = [_stylesheet(f"{BASE}static/paper/fonts.css")]
    # Left in the page, our stylesheets would be parsed again for every document.
    for link in page.etree_element.iter("link"):
        if (url := f"{BASE}static/{link.get('href')}") in _OWN:
            styles.append(_stylesheet(url))
            link.clear()
    kept = {} if _PHOTO in source else _PICTURES  # An album's photos must not stay in memory.
    return bytes(page.write_pdf(stylesheets=styles, font_config=_FONTS, pdf_tags=True, cache=kept))


def png(source: str) -> bytes:
    """Make a picture of the first page, cropped to what is drawn on it."""
    import pypdfium2  # It has no build for older Macs, which must still get their PDFs.

    with pypdfium2.PdfDocument(pdf(source)) as document:
        page = document[0]
        drawn = page.render(PICTURE_WIDTH / page.get_width(), fill_color=(0, 0, 0, 0)).to_pil()
    file = io.BytesIO()
    drawn.crop(drawn.getbbox()).convert("RGB").save(file, "PNG")
    return file.getvalue()


@lru_cache(maxsize=32)
def missing_letters(text: str) -> str:
    """Return the letters that no font has. WeasyPrint tells only by logging them."""
    heard = BufferingHandler(len(text) * 10 + 100)
    logging.getLogger("weasyprint").addHandler(heard)
    try:
        pdf(f'<p style="font-family: Paper Sans">{html.escape(text)}')
        said = [record.getMessage() for record in heard.buffer]
    finally:
        logging.getLogger("weasyprint").removeHandler(heard)
    codes = re.findall(r"U\+([0-9A-F]+)", " ".join(line for line in said if ".notdef" in line))
    return "".join(dict.fromkeys(chr(int(code, 16)) for code in codes))
