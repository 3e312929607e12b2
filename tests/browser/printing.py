"""Reads what Chromium prints."""

import ctypes
import unicodedata

from pypdfium2 import PdfDocument, raw


def printed(page, paper):
    """The sides that a page takes."""
    return list(PdfDocument(page.pdf(format=paper)))


def words_of(sheet):
    """In the order of the page's source, with ligatures as letters."""
    return unicodedata.normalize("NFKC", sheet.get_textpage().get_text_range())


def smallest_type(sheets):
    """In points, to a tenth."""
    texts = [text for sheet in sheets for text in sheet.get_objects([raw.FPDF_PAGEOBJ_TEXT])]
    return round(min(text.get_font_size() * abs(text.get_matrix().d) for text in texts), 1)


def links_of(sheet):
    """The addresses that its links lead to."""
    place, link, address = ctypes.c_int(), raw.FPDF_LINK(), ctypes.create_string_buffer(2000)
    while raw.FPDFLink_Enumerate(sheet, place, ctypes.byref(link)):
        if raw.FPDFAction_GetURIPath(sheet.pdf, raw.FPDFLink_GetAction(link), address, len(address)):
            yield address.value.decode()
