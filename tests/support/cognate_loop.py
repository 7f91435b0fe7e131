"""A lexicographer's steps in the browser, shared by the test and the benchmark of the loop."""

from playwright.sync_api import expect

from pages.navigation import STEP_OF

PAIR = "?a=sme&b=sms"


def settle(page):
    """Wait until Streamlit has finished running the page."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def search(page, text):
    box = page.get_by_role("textbox", name="Search")
    box.fill(text)
    box.press("Enter")


def headwords(page):
    return page.locator(".card .headword")


def open_review(page, app, query=PAIR):
    """Open Review, and record the card that is on screen at each key press from now on."""
    page.goto(app.url(f"review{query}"))
    expect(page.locator(".current .headword").first).to_be_visible()
    page.locator(".current").evaluate(
        """card => {
            window.presses = [];
            const record = () => {
                const [press, start] = [{ words: card.dataset.words }, performance.now()];
                window.presses.push(press);
                requestAnimationFrame(() => setTimeout(() => press.ms = performance.now() - start));
            };
            window.addEventListener("keydown", record, { capture: true });
        }"""
    )


def press_keys(page, keys):
    """Press the keys 40 ms apart, and return the words that were on screen for each."""
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(40)
    presses = page.evaluate("window.presses")[-len(keys) :]
    return [tuple(map(int, press["words"].split())) for press in presses]


def card_on_screen(page):
    return tuple(map(int, page.locator(".current").get_attribute("data-words").split()))


def await_saved(page):
    expect(page.locator(".saving")).to_have_text("All saved")


def go_to(page, name):
    """Reach a page by its links, through the first page of its step where that is needed."""
    first = STEP_OF[name.lower()][0].capitalize()
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=first).click()
    if name != first:
        expect(page.get_by_role("heading", name=first, level=1)).to_be_visible()
        page.locator(".st-key-heading").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()
