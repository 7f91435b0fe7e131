// The browser's side of a hand of cards, of any kind. hand.py describes the exchange.

const RESEND_MS = 3000;
const LEARNING_MS = 250;
const OFFLINE_MS = 6000;
const OFFLINE =
  "Kinword is not answering, so there are no more cards and the keys do nothing. " +
  "Your decisions are kept in this browser, and are saved when the connection is back.";

const cardKey = ({ words }) => words.toSorted((a, b) => a - b).join(" ");
const sharePair = (x, y) => x.words?.filter((word) => y.words.includes(word)).length > 1;
// On a Cyrillic keyboard, say, a letter key stands for the Latin letter in its place.
const latinKey = ({ key, code }) => (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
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

// A subclass gives `keys` (key to action), `draw(box)`, `answer(action)` and `fillRecent(row, item)`.
// What the reviewer has changed on the card on screen is in `draft`, which an undo brings back.
class Hand {
  static mount({ data, parentElement, setStateValue }) {
    const root = parentElement.querySelector(".review");
    root.hand ??= new this(root);
    root.hand.update(data, setStateValue);
  }

  constructor(root) {
    this.root = root;
    this.refused = new Set();
    this.note = root.querySelector(".note input");
    for (const button of root.querySelectorAll("[data-action]")) {
      this.onFirstClick(button, () => this.act(button.dataset.action));
    }
    this.listener = (event) => this.press(event);
    document.addEventListener("keydown", this.listener);
    this.timer = setInterval(() => this.resend(), RESEND_MS);
    // While the model learns, ask often, so that its cards follow at once.
    this.asking = setInterval(() => this.data.learning && this.root.isConnected && this.post(), LEARNING_MS);
  }

  // The server's news never replaces the card on screen, only the cards behind it.
  update(data, setStateValue) {
    const isNewQueue = data.queue !== this.data?.queue || data.store !== this.data?.store;
    this.data = data;
    this.setStateValue = setStateValue;
    if (isNewQueue) this.begin();
    Object.entries(data.refusals).forEach(([uid, message]) => this.refuse(uid, message));
    data.acknowledged.forEach((uid) => this.outbox.forget(uid));
    if (this.awaited && !this.outbox.actions().length) {
      const wanted = this.awaited;
      this.awaited = null;
      this.show(data.cards.find((card) => sharePair(card, wanted)) ?? null);
    }
    if (!this.current) this.show(this.next());
    this.showRecent();
    this.showSaving();
    if (isNewQueue) this.resend();
  }

  begin() {
    this.outbox = new Outbox(this.data.store);
    this.done = [];
    this.returned = [];
    this.skips = new Map();
    this.undone = new Set();
    this.awaited = null;
    this.current = null;
    this.focus();
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  // The second click of a double click would fall on the next card or row, which nobody has read.
  onFirstClick(button, act) {
    button.onclick = (event) => {
      this.focus();
      if (event.detail < 2) act();
    };
  }

  press(event) {
    if (!this.root.isConnected) return this.close();
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const [target, key] = [event.composedPath()[0], latinKey(event)];
    const isForControl = ["enter", " "].includes(key) && target.matches?.("a, button, summary");
    if (target.matches?.("input, textarea, select, [contenteditable]")) {
      if (this.root.contains(target) && ["enter", "escape"].includes(key)) this.focus();
    } else if (Object.hasOwn(this.keys, key) && !isForControl) {
      event.preventDefault();
      this.act(this.keys[key]);
    }
  }

  act(name) {
    if (name === "note") return this.note.focus();
    if (name === "undo") return this.done.length ? this.undo(this.done.at(-1).uid) : this.undoEarlier();
    if (this.current) name === "skip" ? this.finish(null) : this.answer(name);
  }

  send(fields) {
    return this.outbox.add({ ...fields, kind: this.data.kind, author: this.data.reviewer }).uid;
  }

  // Sends the answer to the card on screen, or with null skips it, and shows the next.
  finish(answer) {
    const [card, note] = [this.current, this.note.value.trim()];
    const uid = answer && this.send({ ...answer, words: card.words, note });
    this.done.push({ card, uid, note, draft: this.draft });
    if (!uid) this.skips.set(cardKey(card), [card.words, true]);
    this.show(this.next());
    this.post();
  }

  // Takes back an answer, or with null the latest skip, and shows its card again.
  undo(uid) {
    if (uid) this.send({ undoes: uid });
    this.undone.add(uid);
    const place = this.done.findLastIndex((step) => step.uid === uid);
    const [step] = place < 0 ? [] : this.done.splice(place, 1);
    if (step?.card) {
      if (!uid) this.skips.set(cardKey(step.card), [step.card.words, false]);
      if (this.current) this.returned.push(this.current);
      this.show(step.card, step);
    }
    this.post();
  }

  // An answer from before the page was loaded. Its card shows once the server has dealt it again.
  undoEarlier() {
    this.awaited = this.data.recent.find(({ uid }) => !this.undone.has(uid));
    if (!this.awaited) return;
    this.show(null);
    this.undo(this.awaited.uid);
  }

  next() {
    if (this.awaited) return null;
    const [sent, done] = [this.outbox.actions(), this.done.filter((step) => step.card)];
    const keys = new Set(done.map((step) => cardKey(step.card)));
    const isNew = (card) => !keys.has(cardKey(card)) && !sent.some((action) => sharePair(action, card));
    return this.returned.pop() ?? this.data.cards.find(isNew) ?? null;
  }

  show(card, { note = "", draft = null } = {}) {
    [this.current, this.draft, this.note.value] = [card, draft, note];
    const box = this.root.querySelector(".current");
    box.dataset.words = card ? cardKey(card) : "";
    if (card) this.draw(box);
    else box.textContent = this.data.cards.length ? "Fetching more cards…" : this.data.empty;
  }

  // The message stays until it is dismissed, since a quick reviewer is several cards further on.
  refuse(uid, message) {
    if (this.refused.has(uid)) return;
    this.refused.add(uid);
    this.done = this.done.filter((step) => step.uid !== uid);
    const line = element("p", { className: "refusal", role: "alert", textContent: message });
    const onclick = () => {
      line.remove();
      this.focus();
    };
    line.append(element("button", { textContent: "Dismiss", onclick }));
    this.root.prepend(line);
  }

  showRecent() {
    const table = this.root.querySelector(".recent");
    const shown = JSON.stringify(this.data.recent);
    const isEditing = table.contains(this.root.getRootNode().activeElement);
    if (shown === this.shownRecent || isEditing) return;
    this.shownRecent = shown;
    table.replaceChildren(...this.data.recent.map((item) => this.recentRow(item)));
  }

  recentRow(item) {
    const row = this.fromTemplate("recent");
    row.querySelector(".headwords").textContent = item.headwords.join(" ~ ");
    this.onFirstClick(row.querySelector("button"), () => this.undo(item.uid));
    this.fillRecent(row, item);
    return row;
  }

  fromTemplate(name) {
    return this.root.querySelector(`template#${name}`).content.firstElementChild.cloneNode(true);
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
    clearInterval(this.asking);
  }
}
