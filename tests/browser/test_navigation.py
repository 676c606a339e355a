"""The header on a small phone, and the way from a daily's ending to the puzzles."""

from playwright.sync_api import expect


def test_the_four_places_share_a_line_and_a_finished_daily_leads_to_a_puzzle(visit):
    table = visit(320, 568)
    page = table.page
    page.goto("/")
    places = page.get_by_role("navigation", name="Site", exact=True).get_by_role("link")
    expect(places).to_have_text(["Daily", "Puzzles", "Live", "Boards"])
    boxes = [each.bounding_box() for each in places.all()]
    assert len({box["y"] for box in boxes}) == 1
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44

    table.play_daily()
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.expect_text("Verified")
    for width, height in [(568, 320), (320, 568)]:
        page.set_viewport_size({"width": width, "height": height})
        for name in ["Today’s puzzles", "Share", "Play another", "Undo"]:
            expect(table.button(name)).to_be_in_viewport(ratio=1)
    table.button("Today’s puzzles").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Daily puzzle")
