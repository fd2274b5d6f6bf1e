"""No slip of a finger, and no sleeping laptop, costs anything in the editor."""

from playwright.sync_api import expect
from screens import button, tap

COPY = "/rules/ours/edit?copy=may-i"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def settled(page):
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def test_two_taps_before_the_answer_remove_one_round(device):
    page = device(COPY)
    held = []
    page.route("**/edit*", lambda route: route.continue_() if held else held.append(route))
    tap(page, "Remove round 2", "Remove round 2")
    held[0].continue_()
    settled(page)
    expect(page.locator("#rounds .entry")).to_have_count(6)
    expect(page.get_by_label("Contract, round 2")).to_have_value("2 runs")


def test_a_second_tap_after_the_answer_spares_the_round_that_moved_up(device):
    page = device(COPY, hasty=True)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    box = button(page, "Remove round 2").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        settled(page)
        expect(page.locator("#rounds .entry")).to_have_count(6)


def test_what_is_tapped_stays_under_the_finger(device):
    page = device(COPY)
    more = page.locator("summary", has_text="More")
    page.get_by_label("Note, round 4").evaluate("(box) => (box.value = 'Mine')")
    steps = [
        (more, more),
        (button(page, "Move round 5 up"), button(page, "Move round 4 up")),
        (button(page, "Add a round"), button(page, "Add a round")),
    ]
    for tapped, afterwards in steps:
        tapped.evaluate("(control) => control.scrollIntoView({block: 'center'})")
        before = tapped.bounding_box()
        tapped.tap()
        settled(page)
        assert all(abs(afterwards.bounding_box()[axis] - before[axis]) < 2 for axis in "xy")
    expect(page.get_by_label("Note, round 5")).to_be_visible()
    expect(page.get_by_label("Note, round 5")).to_have_value("Mine")


def test_a_draft_outlasts_a_reload_and_a_closed_tab_until_it_is_cancelled(device):
    page = device("/rules/runs-and-sets")
    link(page, "Make a copy").tap()
    page.get_by_label("Name of the game").fill("Nan’s")
    tap(page, "Add a round")
    page.get_by_label("Contract, round 8").fill("4 sets")
    page.reload()
    expect(page.get_by_label("Contract, round 8")).to_have_value("4 sets")

    tab = page.context.new_page()
    page.close()
    tab.goto("/rules/runs-and-sets")
    link(tab, "Make a copy").tap()
    expect(tab.get_by_text("We brought back what you had typed")).to_be_visible()
    expect(tab.get_by_label("Name of the game")).to_have_value("Nan’s")
    link(tab, "Cancel").tap()
    link(tab, "Make a copy").tap()
    tab.wait_for_load_state()
    settled(tab)
    expect(tab.get_by_label("Name of the game")).to_have_value("Our Runs and Sets")


def test_typing_outlasts_a_silent_laptop_and_being_signed_out(device, server):
    page = device(COPY)
    page.context.set_offline(True)
    page.get_by_label("Name of the game").fill("Nan’s")
    tap(page, "Save these rules")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    settled(page)
    page.context.clear_cookies()
    page.context.set_offline(False)
    tap(page, "Save these rules")
    link(page, "Enter the code").tap()
    page.locator("input[name=code]").fill(server.code)
    tap(page, "Come in")
    expect(page.get_by_label("Name of the game")).to_have_value("Nan’s")
    tap(page, "Save these rules")
    expect(page.get_by_role("heading", name="Nan’s", level=1)).to_be_visible()


def test_back_after_saving_a_copy_shows_the_copy(device):
    page = device(COPY)
    page.get_by_label("Name of the game").fill("Nan’s")
    tap(page, "Save these rules")
    expect(link(page, "Play this game")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Name of the game")).to_have_value("Nan’s")


def test_the_second_to_save_is_asked_and_may_keep_both(device):
    first, page = device(COPY), device(COPY)
    for each, name in ((first, "Nan’s"), (page, "Pop’s")):
        each.get_by_label("Name of the game").fill(name)
        tap(each, "Save these rules")
        expect(link(first, "Play this game")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("“Nan’s” has been saved since you began")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    tap(page, "Save mine under another name")
    expect(link(page, "Play this game")).to_be_visible()
    link(page, "Rules").tap()
    expect(page.locator(".shelf").first.locator("b")).to_have_text(
        ["Runs and Sets", "May I", "Nan’s", "Pop’s"]
    )


def test_a_game_is_changed_in_place_and_put_back(device):
    page = device("/rules/may-i")
    link(page, "Change").tap()
    page.get_by_label("Who taught it").fill("Nan")
    page.get_by_label("Cards dealt to each").fill("9")
    expect(page.get_by_role("region", name="Rule card")).to_contain_text("Learned from Nan")
    tap(page, "Save these rules")
    expect(page.get_by_role("region", name="This round")).to_contain_text("Deal 9.")
    tap(page, "Back to the original")
    link(page, "Back to the rules").tap()
    expect(page.get_by_role("region", name="This round")).to_contain_text("Deal 11.")


def test_undo_outlasts_a_reload(device):
    page = device(COPY)
    tap(page, "Save these rules", "Delete")
    expect(button(page, "Undo")).to_be_visible()
    page.reload()
    tap(page, "Undo")
    expect(link(page, "Play this game")).to_be_visible()
