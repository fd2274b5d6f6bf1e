"""The Print page's choices."""

import re

import pytest
from helpers import words


@pytest.mark.parametrize(
    ("asked", "field", "said"),
    [
        ("what=sheet&names=" + "A" * 99, "names", "name"),
        ("what=pocket&names=Ann&players=13", "players", "from 2 to 12"),
        ("what=records&year=soon", "year", "The year"),
        ("what=pack&sheets=21", "sheets", "from 1 to 20"),
    ],
    ids=["names", "players", "year", "sheets"],
)
def test_a_mistake_is_named_beside_its_field_and_stops_the_pdf(tablet, asked, field, said):
    page = tablet.get(f"/print?{asked}")
    ((marked, message),) = re.findall(r'id="(\w+)-mistake" data-follows>([^<]+)', page.text)
    assert marked == field
    assert said in message
    assert "Download" not in words(page)
    pdf = tablet.get(f"/print.pdf?{asked}")
    assert pdf.status_code == 422
    assert said in words(pdf)


def test_names_wait_unchecked_while_something_without_names_is_shown(tablet):
    typed = ",".join("ABCDEFGHIJKLM")
    page = tablet.get(f"/print?what=rules&names={typed}")
    assert page.status_code == 200
    assert f'<input type="hidden" name="names" value="{typed}">' in page.text


def test_the_published_games_are_a_group_after_the_familys(tablet):
    groups = re.findall(r'<optgroup label="(.*?)">(.*?)</optgroup>', tablet.get("/print").text)
    assert [(name, options.count("<option")) for name, options in groups] == [
        ("Our games", 2),
        ("More games", 7),
    ]


def test_the_page_opens_on_three_documents_and_more_opens_for_another(tablet):
    shown, folded = tablet.get("/print").text.split("<details")
    assert re.findall(r'name="what"[^>]* value="(\w+)"', shown) == ["rules", "sheet", "pack"]
    assert not folded.startswith(" open")
    assert "<details open>" in tablet.get("/print?what=pocket").text
