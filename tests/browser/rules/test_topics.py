"""The rules by topic, and making rulings there."""

import pytest
from playwright.sync_api import expect
from screens import LANDSCAPE, PORTRAIT, button, link, tap

OVERFLOW = "(part) => [part.scrollHeight - part.clientHeight, part.scrollWidth - part.clientWidth]"


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT], ids=["landscape", "portrait"])
def test_next_leads_through_every_topic_and_each_fits_a_tablet(device, laptop, size):
    page = device("/rules", size)
    for rules_id in ("runs-and-sets", "may-i"):
        page.goto(laptop.start(rules_id, ["Ann", "Bob"], rules_id))
        link(page, "Rules").tap()
        tap(page, "Round 7")
        expect(page.get_by_role("region", name="This round")).to_contain_text("Round 7: 3 runs")
        for name in page.get_by_role("navigation", name="Topics").get_by_role("button").all_inner_texts():
            if name != "This round":
                tap(page, f"Next: {name}")
            expect(page.get_by_role("region", name=name)).to_be_in_viewport(ratio=1)
            assert page.locator(".topic-body").evaluate(OVERFLOW) == [0, 0], name


def add_ruling(page, text):
    tap(page, "Add a ruling")
    page.get_by_label("Our ruling").fill(text)
    tap(page, "Save")


def test_a_ruling_is_made_changed_and_removed_and_its_words_outlast_a_silent_laptop(device):
    page = device("/rules/runs-and-sets")
    tap(page, "Sets and runs")
    page.context.set_offline(True)
    add_ruling(page, "Nan’s sets may be short.")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.context.set_offline(False)
    page.reload()
    tap(page, "Sets and runs", "Add a ruling", "Save", "Change")
    expect(page.get_by_label("Our ruling")).to_have_value("Nan’s sets may be short.")
    page.get_by_label("Our ruling").fill("Nobody’s sets may be short.")
    tap(page, "Save")
    expect(page.get_by_role("group")).to_contain_text("Nobody’s sets may be short. Agreed")
    page.reload()
    tap(page, "Sets and runs", "Change", "Remove")
    expect(button(page, "Add a ruling")).to_be_visible()
    expect(page.get_by_role("group")).to_have_count(0)


def test_two_tables_each_add_a_ruling_and_both_stand(device, laptop):
    game = laptop.start("tonight", ["Ann", "Bob"])
    pages = {"Nan deals.": device(game), "Pop cuts.": device(game)}
    for text, page in pages.items():
        link(page, "Rules").tap()
        add_ruling(page, text)
        expect(page.get_by_role("group", name=text)).to_be_visible()
    expect(device("/rules/runs-and-sets").get_by_role("group")).to_contain_text(list(pages))


def test_on_a_phone_held_sideways_the_topic_has_most_of_the_height(device, laptop):
    page = device(laptop.start("tonight", ["Ann", "Bob"]), {"width": 640, "height": 360})
    link(page, "Rules").tap()
    assert page.locator(".topic-body").bounding_box()["height"] > 240
