"""How a browser test reaches one action, and sees what it changed."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import expect

from tests.support.cognate_loop import settle


@dataclass(frozen=True)
class Scenario:
    """`fill(store)` makes the action's object and returns the address of its page.

    `button(page)` fills in any form and returns the button. `state(store)` is anything that the
    action changes, that a second go would change again, and that `undone_by` brings back.
    `leaves_other_tabs` says that the button goes by itself from every tab once the action is done.
    """

    action: type
    fill: Callable
    button: Callable
    state: Callable
    undone_by: type | None = None
    leaves_other_tabs: bool = False


def uploaders(page, label=""):
    """The page's file inputs, once it is drawn. A file that is given earlier can be dropped."""
    inputs = page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input")
    expect(inputs.first).to_be_enabled()
    settle(page)
    page.wait_for_timeout(300)
    settle(page)
    return inputs


def upload(page, name, text, place=0):
    """Put a file into the page's uploader at that place, and wait until the app has it."""
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    uploader = uploaders(page).nth(place)
    with page.expect_response(lambda response: "upload_file" in response.url):
        uploader.set_input_files(file)
    page.wait_for_timeout(300)  # The widget takes the answer in only after it has arrived.
