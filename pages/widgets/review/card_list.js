// The browser's side of card_list.py.

const VERDICTS = ["Cognate", "Loan", "Unrelated", "Unsure"];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function draw(card, send) {
  const button = (label, className, kind, value, disabled = false) =>
    element("button", { className, disabled, value, onclick: () => send(kind, value) }, label);
  const decide = (label, className) =>
    button(label, className, "press", `${card.name} ${label.toLowerCase()}`, !card.named);
  const buttons = [
    ...VERDICTS.map((label) => decide(label, label.toLowerCase() === card.own ? "own" : "")),
    button("Details", "plain", "details", card.name),
    ...(card.own ? [decide("Withdraw", "plain")] : []),
  ];
  return element(
    "section",
    {},
    element("div", { innerHTML: card.html }), // Escaped by the server.
    element("div", { className: "verdicts" }, ...buttons, element("span", {}, card.said)),
  );
}

export default function ({ data, parentElement, setTriggerValue }) {
  const list = parentElement.querySelector(".cards");
  list.send = setTriggerValue;
  if (list.shown === JSON.stringify(data)) return;
  list.shown = JSON.stringify(data);
  const focused = parentElement.activeElement?.value;
  list.replaceChildren(...data.map((card) => draw(card, (...sent) => list.send(...sent))));
  [...list.querySelectorAll("button")].find(({ value }) => value === focused)?.focus();
}
