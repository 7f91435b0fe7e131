// The browser's side of the keyboard card. review_card.py describes the exchange.

// Streamlit keeps C and R for itself. The digits serve on any keyboard layout.
const KEYS = {
  y: "cognate", l: "loan", n: "unrelated", u: "unsure", s: "skip", z: "undo", m: "note",
  1: "cognate", 2: "loan", 3: "unrelated", 4: "unsure", 5: "skip", 6: "undo", 7: "note",
};
const RESEND_MS = 3000;
const LEARNING_MS = 250;
const OFFLINE_MS = 6000;
const OFFLINE =
  "Kinword is not answering, so there are no more cards and the keys do nothing. " +
  "Your decisions are kept in this browser, and are saved when the connection is back.";

const pairKey = ({ a, b }) => `${Math.min(a, b)} ${Math.max(a, b)}`;
const newUid = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");

// An item of storage for each action, so that it outlives the tab and two tabs cannot clash.
class Outbox {
  constructor(store) {
    this.prefix = `kinword outbox ${store} `;
    this.latest = 0;
  }

  add(fields) {
    this.latest = Math.max(Date.now(), this.latest + 1);
    const action = { ...fields, uid: newUid(), order: this.latest };
    localStorage.setItem(this.prefix + action.uid, JSON.stringify(action));
    return action;
  }

  forget(uid) {
    localStorage.removeItem(this.prefix + uid);
  }

  actions() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .filter(Boolean)
      .sort((x, y) => x.order - y.order);
  }
}

class Review {
  constructor(root) {
    this.root = root;
    this.note = root.querySelector(".note input");
    for (const button of root.querySelectorAll("[data-action]")) {
      button.onclick = () => {
        this.act(button.dataset.action);
        root.focus({ preventScroll: true });
      };
    }
    this.listener = (event) => this.press(event);
    document.addEventListener("keydown", this.listener);
    this.timer = setInterval(() => this.resend(), RESEND_MS);
  }

  // The server's news never replaces the card on screen, only the cards behind it.
  update(data, setStateValue) {
    const isNewQueue = data.queue !== this.data?.queue || data.store !== this.data?.store;
    this.data = data;
    this.setStateValue = setStateValue;
    if (isNewQueue) this.begin();
    data.acknowledged.forEach((uid) => this.outbox.forget(uid));
    if (this.awaited && !this.outbox.actions().length) {
      const [wanted, again] = [this.awaited, data.cards];
      this.awaited = null;
      this.show(again.find((card) => pairKey(card) === wanted) ?? null);
    }
    if (!this.current) this.show(this.next());
    this.showRecent();
    this.showLesson();
    this.showSaving();
    if (isNewQueue) this.resend();
    // While the model learns, ask often, so that its cards follow at once.
    clearTimeout(this.asking);
    if (data.learning) this.asking = setTimeout(() => this.root.isConnected && this.post(), LEARNING_MS);
  }

  begin() {
    this.outbox = new Outbox(this.data.store);
    this.done = [];
    this.returned = [];
    this.skips = new Map();
    this.undone = new Set();
    this.awaited = null;
    this.current = null;
    this.root.focus({ preventScroll: true });
  }

  press(event) {
    if (!this.root.isConnected) return this.close();
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.composedPath()[0];
    if (target.matches?.("input, textarea, select, [contenteditable]")) {
      const isOurs = this.root.contains(target);
      if (isOurs && ["Enter", "Escape"].includes(event.key)) this.root.focus({ preventScroll: true });
    } else if (Object.hasOwn(KEYS, event.key.toLowerCase())) {
      event.preventDefault();
      this.act(KEYS[event.key.toLowerCase()]);
    }
  }

  act(name) {
    if (name === "note") return this.note.focus();
    if (name === "undo") return this.done.length ? this.undo(this.done.at(-1).uid) : this.undoEarlier();
    if (!this.current) return;
    const [card, note] = [this.current, this.note.value.trim()];
    const uid = name === "skip" ? null : this.decide(card, name, note);
    this.done.push({ card, uid, note });
    if (!uid) this.skips.set(pairKey(card), [card.a, card.b, true]);
    this.show(this.next());
    this.post();
  }

  decide({ a, b }, verdict, note, edits_note = false) {
    return this.outbox.add({ a, b, verdict, note, edits_note, author: this.data.reviewer }).uid;
  }

  // Takes back a decision, or with null the latest skip, and shows its card again.
  undo(uid) {
    if (uid) this.outbox.add({ undoes: uid });
    this.undone.add(uid);
    const place = this.done.findLastIndex((step) => step.uid === uid);
    const [step] = place < 0 ? [] : this.done.splice(place, 1);
    if (step?.card) {
      if (!uid) this.skips.set(pairKey(step.card), [step.card.a, step.card.b, false]);
      if (this.current) this.returned.push(this.current);
      this.show(step.card, step.note);
    }
    this.post();
  }

  // A decision from before the page was loaded. Its card shows once the server has dealt it again.
  undoEarlier() {
    const decision = this.data.recent.find(({ uid }) => !this.undone.has(uid));
    if (!decision) return;
    this.awaited = pairKey(decision);
    this.show(null);
    this.undo(decision.uid);
  }

  revise(decision, verdict, note) {
    const isEdited = note !== decision.note;
    this.done.push({ uid: this.decide(decision, verdict, isEdited ? note : "", isEdited) });
    this.post();
  }

  next() {
    if (this.awaited) return null;
    const handled = [...this.done.map((step) => step.card), ...this.outbox.actions()];
    const keys = new Set(handled.filter(Boolean).map(pairKey));
    return this.returned.pop() ?? this.data.cards.find((card) => !keys.has(pairKey(card))) ?? null;
  }

  show(card, note = "") {
    this.current = card;
    this.note.value = note;
    const box = this.root.querySelector(".current");
    box.dataset.pair = card ? pairKey(card) : "";
    if (card) box.innerHTML = card.html; // Escaped by the server.
    else box.textContent = this.data.cards.length ? "Fetching more cards…" : this.data.empty;
  }

  showLesson() {
    const shown = JSON.stringify(this.data.lesson);
    if (shown === this.shownLesson) return;
    this.shownLesson = shown;
    const lines = this.data.lesson.map(([title, text]) => {
      const [line, heading] = [document.createElement("li"), document.createElement("b")];
      heading.textContent = title && `${title}: `;
      line.title = text;
      line.append(heading, text);
      return line;
    });
    const box = this.root.querySelector(".lesson");
    box.querySelector("ul").replaceChildren(...lines);
    box.hidden = !lines.length;
  }

  showRecent() {
    const table = this.root.querySelector(".recent");
    const shown = JSON.stringify(this.data.recent);
    const isEditing = table.contains(this.root.getRootNode().activeElement);
    if (shown === this.shownRecent || isEditing) return;
    this.shownRecent = shown;
    table.replaceChildren(...this.data.recent.map((decision) => this.recentRow(decision)));
  }

  recentRow(decision) {
    const row = this.root.querySelector("template").content.cloneNode(true);
    const [verdict, note, undo] = row.querySelectorAll("select, input, button");
    row.querySelector(".pair").textContent = decision.words.join(" ~ ");
    verdict.value = decision.verdict;
    note.value = decision.note;
    verdict.onchange = note.onchange = () => {
      this.revise(decision, verdict.value, note.value.trim());
      this.root.focus({ preventScroll: true });
    };
    undo.onclick = () => {
      this.undo(decision.uid);
      this.root.focus({ preventScroll: true });
    };
    return row;
  }

  showSaving() {
    const waiting = this.outbox.actions();
    const isOffline = waiting.length && Date.now() - waiting[0].order > OFFLINE_MS;
    const saving = isOffline ? `No answer: ${waiting.length} kept in this browser` : `Saving ${waiting.length}…`;
    this.root.querySelector(".saving").textContent = waiting.length ? saving : "All saved";
    if (isOffline && !this.current) this.root.querySelector(".current").textContent = OFFLINE;
  }

  post() {
    this.setStateValue("post", {
      store: this.data.store,
      outbox: this.outbox.actions(),
      skips: [...this.skips.values()],
      sent: Date.now(),
    });
    this.showSaving();
  }

  resend() {
    if (!this.root.isConnected) this.close();
    else if (this.outbox.actions().length) this.post();
  }

  close() {
    document.removeEventListener("keydown", this.listener);
    clearInterval(this.timer);
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".review");
  root.review ??= new Review(root);
  root.review.update(data, setStateValue);
}
