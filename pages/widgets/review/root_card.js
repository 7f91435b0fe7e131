// The root card. It follows hand.js, and root_card.py describes a card's rows.

const DIGITS = [..."1234567890"];

const ids = (words) => words.map(({ id }) => id);

function fill(parent, texts) {
  for (const [name, text] of Object.entries(texts)) parent.querySelector(`.${name}`).textContent = text;
  return parent;
}

// What the reviewer has made of a card: each row's chosen candidate, and the marks on its words.
class RootDraft {
  constructor({ rows }) {
    this.rows = rows;
    this.chosen = rows.map((row) => row.candidates[0]);
    this.marks = { kept: new Set(ids(this.chosen)), loan: new Set(), doubt: new Set(), derived: new Set() };
    for (const { id, is_loan } of rows.flatMap((row) => row.candidates)) if (is_loan) this.marks.loan.add(id);
  }

  get kept() {
    return this.chosen.filter(({ id }) => this.marks.kept.has(id));
  }

  // Marks all the words, or unmarks them if all are marked.
  toggle(mark, words) {
    const marked = this.marks[mark];
    const change = words.every(({ id }) => marked.has(id)) ? "delete" : "add";
    words.forEach(({ id }) => marked[change](id));
  }

  choose(row, candidate) {
    this.chosen[row] = candidate;
    this.marks.kept.add(candidate.id);
  }

  // Each candidate in turn, then none, then the best again.
  cycle(row) {
    const [{ candidates }, chosen] = [this.rows[row], this.chosen[row]];
    const wasKept = this.marks.kept.delete(chosen.id);
    const next = candidates[wasKept ? candidates.indexOf(chosen) + 1 : 0];
    if (next) this.choose(row, next);
  }

  // The rows of a RootAnswer.
  answeredRows() {
    const { kept, loan, doubt, derived } = this.marks;
    return this.rows.map(({ is_confirmed, candidates }, row) => {
      const word = this.chosen[row].id;
      const derivatives = ids(this.chosen[row].derivatives).filter((id) => derived.has(id));
      const ticked = { word, is_loan: loan.has(word), is_doubtful: doubt.has(word), derivatives };
      return { is_confirmed, candidates: ids(candidates), ticked: kept.has(word) ? ticked : null };
    });
  }
}

class RootHand extends Hand {
  // Streamlit keeps C and R for itself.
  keys = {
    enter: "accept", n: "unrelated", x: "kept", l: "loan", d: "doubt", a: "derivatives",
    s: "skip", z: "undo", m: "note", escape: "cancel",
    ...Object.fromEntries(DIGITS.map((digit) => [digit, digit])),
  };

  answer(name) {
    const { draft, awaitedMark } = this;
    const open = draft.chosen.filter((_, row) => !draft.rows[row].is_confirmed);
    const word = draft.chosen[DIGITS.indexOf(name)];
    this.awaitedMark = "";
    if (name === "accept" || name === "unrelated") return this.decide(name);
    if (name === "derivatives") draft.toggle("derived", draft.kept.flatMap((kept) => kept.derivatives));
    else if (name === awaitedMark) draft.toggle(name, open);
    else if (name in draft.marks) this.awaitedMark = name;
    else if (open.includes(word) && awaitedMark) draft.toggle(awaitedMark, [word]);
    else if (open.includes(word)) draft.cycle(DIGITS.indexOf(name));
    this.paint();
  }

  decide(outcome) {
    this.finish({ outcome, rows: this.draft.answeredRows(), seen: this.current.seen });
  }

  draw(box) {
    const { rows, etymon } = this.current;
    this.draft ??= new RootDraft(this.current);
    this.awaitedMark = "";
    box.replaceChildren(...rows.flatMap((row, place) => row.candidates.map((word) => this.reflex(place, word))));
    if (etymon) box.prepend(element("div", { className: "etymon", textContent: etymon }));
    this.paint();
  }

  reflex(row, word) {
    const { is_confirmed, candidates } = this.current.rows[row];
    const { headword, about, gloss, chance } = word;
    const line = fill(this.fromTemplate("reflex"), { headword, about, gloss, chance });
    Object.assign(line.dataset, { row, word: word.id });
    line.querySelector("kbd").textContent = DIGITS[row] ?? "";
    line.querySelector(".tick").ariaLabel = `Keep ${headword}`;
    line.querySelector(".gloss").title = gloss;
    line.querySelector(".segments").append(...word.segments.map((segment) => this.cell(segment)));
    for (const button of line.querySelectorAll("[data-mark]")) {
      this.marking(button, word).disabled = is_confirmed;
    }
    const others = candidates.filter((other) => other !== word);
    line.querySelector(".related").append(
      ...word.derivatives.map((derivative) => this.marking(this.chip("derivative", derivative), derivative)),
      ...others.map((other) => this.editing(this.chip("alternative", other), () => this.draft.choose(row, other))),
    );
    line.classList.toggle("swapped", word !== candidates[0]);
    return line;
  }

  cell(segment) {
    const cell = element("span", { textContent: segment || "–" });
    cell.style.background = this.current.colours[segment] ?? "";
    return cell;
  }

  chip(kind, { headword, gloss }) {
    return Object.assign(fill(this.fromTemplate(kind), { headword, about: gloss }), { title: gloss });
  }

  marking(button, word) {
    button.dataset.word = word.id;
    return this.editing(button, () => this.draft.toggle(button.dataset.mark, [word]));
  }

  // After a click Enter must accept, but whoever came by Tab stays where they are.
  editing(button, edit) {
    button.onclick = (event) => {
      edit();
      this.paint();
      if (event.detail || !button.offsetParent) this.focus();
    };
    return button;
  }

  // Shows the draft. All candidates share one alignment, so columns that none in view fills are hidden.
  paint() {
    const { chosen, marks } = this.draft;
    const longest = (column) => Math.max(...chosen.map(({ segments }) => segments[column].length));
    for (const line of this.root.querySelectorAll(".reflex")) {
      const word = Number(line.dataset.word);
      line.hidden = chosen[line.dataset.row].id !== word;
      line.classList.toggle("dropped", !marks.kept.has(word));
      line.querySelectorAll(".segments span").forEach((cell, column) => {
        cell.hidden = !longest(column);
        cell.style.setProperty("--letters", longest(column));
      });
    }
    for (const button of this.root.querySelectorAll("[data-mark]")) {
      button.setAttribute("aria-pressed", marks[button.dataset.mark].has(Number(button.dataset.word)));
    }
    for (const hint of this.root.querySelectorAll("[data-awaits]")) hint.hidden = hint.dataset.awaits !== this.awaitedMark;
  }

  fillRecent(row, { outcome }) {
    fill(row, { outcome });
  }
}

export default (component) => RootHand.mount(component);
