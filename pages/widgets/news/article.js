// A report whose sentences can be selected. Text goes in as text, never as markup.
export default function ({ data, parentElement, setTriggerValue }) {
  const element = (tag, className, text = "") =>
    Object.assign(document.createElement(tag), { className, textContent: text });

  const sentence = ({ number, text, differs }) => {
    const span = element("span", differs ? "sentence differs" : "sentence", text);
    const select = () => setTriggerValue("selected", number);
    span.tabIndex = 0;
    span.role = "button";
    span.title = differs ? "Not in every plan. Select for the evidence." : "Select for the evidence.";
    span.onclick = () => getSelection().toString() || select();
    span.onkeydown = (event) => {
      if (event.key === "Enter" || event.key === " ") {
        event.preventDefault();
        select();
      }
    };
    return span;
  };

  const paragraph = (sentences) => {
    const p = element("p", "");
    p.append(...sentences.flatMap((each) => [sentence(each), " "]));
    return p;
  };

  parentElement
    .querySelector("article")
    .replaceChildren(
      element("h3", "", data.headline),
      ...data.paragraphs.map(paragraph),
      element("footer", "", data.footer),
    );
}
