from pages.widgets.shared.components import in_order

SCRIPT = "export default function ({ data, parentElement }) { parentElement.append(data); }"
CALL = """async ([script, calls]) => {
    const module = await import(`data:text/javascript,${encodeURIComponent(script)}`);
    for (const data of calls) module.default({ data, parentElement: document.body });
}"""


def test_a_component_ignores_data_that_arrives_after_newer_data(page):
    page.evaluate(CALL, [in_order(SCRIPT), [[2, "b"], [1, "a"], [2, "b"], [3, "c"]]])
    assert page.inner_text("body") == "bbc"
