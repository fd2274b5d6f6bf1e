from playwright.sync_api import expect
from screens import tap
from servers import Caller


def test_tapping_again_after_a_lost_answer_shows_the_code_that_the_first_tap_made(device, server):
    tablet, other = device("/settings?code"), device("/settings?code")
    twin = Caller(server)
    [cookie] = twin.cookies
    cookie.value = tablet.context.cookies()[0]["value"]

    def deliver_but_lose_the_answer(route):
        token = {"X-CSRFToken": route.request.headers["x-csrftoken"]}
        assert twin.get("/settings/code", route.request.post_data.encode(), token)[0] == 200
        route.abort()

    tablet.route("**/settings/code", deliver_but_lose_the_answer, times=1)
    tap(tablet, "Make a new code")
    expect(tablet.get_by_role("alert")).to_contain_text("not answering")
    tap(tablet, "Make a new code")
    expect(tablet.get_by_role("status").first).to_contain_text("replaced already")
    assert tablet.locator(".code").inner_text() in twin.get("/settings")[1]
    tap(other, "Make a new code")
    expect(other.get_by_role("alert")).to_contain_text("needs the household code")
