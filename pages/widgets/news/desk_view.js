// The desk's elements. Text goes in as text, never as markup. `desk` is told of clicks.

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

function button(text, act, label = text) {
  return Object.assign(element("button", "", text), { act, ariaLabel: label, title: label });
}

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function lineView(column, line) {
  const span = element("span", line === column.text.headline ? "line" : "line sentence");
  const numbers = (line.numbers ?? []).map((number) => number.replaceAll(".", "\\."));
  const pattern = new RegExp(`(?<![\\w.,])(${numbers.join("|")})(?![.,]?\\d)`);
  const parts = numbers.length ? line.text.split(pattern) : [line.text];
  span.append(...parts.map((part, n) => (n % 2 ? element("mark", "", part) : part)));
  span.classList.toggle("differs", Boolean(line.differs));
  span.classList.toggle("rewritten", Boolean(line.isRewritten));
  span.classList.toggle("doubtful", Boolean(line.check));
  return Object.assign(span, { column, line, tabIndex: 0, role: "button" });
}

const checkView = ({ check }) => check && element("small", "check", check);

function paragraphView(desk, column, paragraph, number) {
  const target = desk.takerFrom(column);
  const move = (text, step, label) =>
    column.isEditable &&
    column.text.paragraphs[number + step] &&
    button(text, () => desk.edit(column, (all) => moveParagraph(all, paragraph, step)), label);
  const words = ({ lines }) => lines.map(({ text }) => text).join(" ");
  const take =
    target &&
    !target.text.paragraphs.some((each) => words(each) === words(paragraph)) &&
    button(
      `Take into ${target.name}`,
      () => desk.edit(target, (text) => takeParagraph(text, paragraph, number)),
      `Take paragraph ${number + 1} into ${target.name}`,
    );
  const moves = [
    move("↑", -1, `Paragraph ${number + 1} up`),
    move("↓", 1, `Paragraph ${number + 1} down`),
  ];
  const heading = element("span", "", `${number + 1}. ${paragraph.heading}`);
  const lines = paragraph.lines.flatMap((line) => [lineView(column, line), " ", checkView(line)]);
  return [element("div", "outline", heading, take, ...moves), element("p", "", ...lines)];
}

function differencesView(desk, { name, factCount, only }) {
  const facts = counted(factCount, "fact");
  if (!only.length) {
    return element(
      "div",
      "differences",
      desk.columns.length > 1 ? `${facts}, none of them only here` : facts,
    );
  }
  const item = ([text, ...reasons]) =>
    element("li", "", text, ...reasons.map((r) => element("small", "", r)));
  const summary = element("summary", "", `${facts}. ◆ ${only.length} left out elsewhere: see why`);
  const details = element("details", "differences", summary, element("ul", "", ...only.map(item)));
  details.open = desk.opened.has(name);
  details.ontoggle = () => (details.open ? desk.opened.add(name) : desk.opened.delete(name));
  return details;
}

function columnView(desk, column) {
  const { headline, paragraphs } = column.text;
  const isDraft = column.name === "draft";
  const header = element(
    "header",
    "",
    element("strong", "", column.title),
    !isDraft && column.isEditable && button("Save draft", () => desk.request(column, {})),
    button("Export", () => desk.whenSaved(() => desk.ask("export", desk.heirOf(column).name))),
    isDraft &&
      desk.data.canClose &&
      button("Close", () => desk.whenSaved(() => desk.ask("close")), "Close the draft"),
  );
  const article = element(
    "article",
    "",
    element("h3", "", lineView(column, headline)),
    checkView(headline),
    ...paragraphs.flatMap((paragraph, number) => paragraphView(desk, column, paragraph, number)),
    element("footer", "", column.footer),
  );
  return element("section", isDraft ? "draft" : "", header, differencesView(desk, column), article);
}

// A checked fact is told. Those in the editor's own sentences go only with the sentence.
function poolView(desk, column) {
  const lines = linesOf(column.text);
  const rows = column.pool.flatMap(({ key, text, angle }, n) => {
    const line = lines.find(({ facts }) => facts.includes(key));
    const box = Object.assign(element("input", ""), { type: "checkbox", value: key });
    Object.assign(box, { checked: Boolean(line), disabled: Boolean(line?.isRewritten) });
    const add = (all) => addLine(all, { facts: [key], text }, desk.selected?.line);
    box.onchange = () => desk.edit(column, line ? (all) => dropFacts(all, [key]) : add);
    const isFirst = angle !== column.pool[n - 1]?.angle;
    return [isFirst && element("h4", "", angle), element("label", "", box, text)];
  });
  const hint = `${column.title}: tick a fact to add it after the selection. Untick it to drop it.`;
  return [element("small", "", hint), ...rows.filter(Boolean)];
}

function unsavedView(desk, { refusal, unsaved }) {
  const row = (typed) =>
    element(
      "div",
      "",
      element("span", "", "Typed, but not saved: ", element("q", "", typed.text)),
      button("Put it in", () => desk.recover(typed)),
      button("Discard", () => desk.forget(typed)),
    );
  return [...(refusal ? [element("div", "", refusal)] : []), ...unsaved.map(row)];
}
