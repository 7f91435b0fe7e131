// Edits on their way to the server. They are in the tab's storage until they are answered, so they
// outlive a reload or a lost connection. Refused words stay until the editor decides.

const RESEND_MS = 3000;
const STORAGE_KEY = "kinword desk";

const newUid = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

class EditOutbox {
  // `work` is { column, revision, text, isChanged, sent }.
  // `typing` and each of `unsaved` are { isHeadline, facts, text }.
  constructor(post) {
    this.post = post;
    const {
      work = null,
      typing = null,
      unsaved = [],
    } = JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? {};
    Object.assign(this, { work, typing: null, unsaved: typing ? [...unsaved, typing] : unsaved });
    this.refusal = "";
    this.sentAt = 0;
  }

  keep(changes = {}) {
    const { work, typing, unsaved } = Object.assign(this, changes);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ work, typing, unsaved }));
  }

  change({ id, revision, text }) {
    this.keep({ work: { column: id, revision, ...this.work, text, isChanged: true }, refusal: "" });
    if (!this.work.sent) this.send({ wanted: arrangementOf(text) });
  }

  // Saving a plan as it is, or an undo or redo.
  request({ id, revision, text }, fields) {
    this.work = { column: id, revision, text };
    this.send(fields);
  }

  send(fields) {
    const { column, revision = null } = this.work;
    const sent = { ...fields, column, revision, uid: newUid() };
    this.keep({ work: { ...this.work, sent, isChanged: false } });
    this.sentAt = 0;
    this.resend();
  }

  // Streamlit only passes on a value that has changed, hence the time.
  resend() {
    if (!this.work || Date.now() - this.sentAt < RESEND_MS) return;
    this.sentAt = Date.now();
    this.post({ ...this.work.sent, time: this.sentAt });
  }

  // Takes in the server's news. Edits made since the last post are posted next.
  receive({ answer, columns }) {
    const { work } = this;
    if (!work) return;
    const own = columns.find(({ id, isEditable }) => id === work.column && isEditable);
    if (answer?.uid !== work.sent.uid) return own ? this.resend() : this.giveUp(columns, "");
    if (answer.refusal) return this.giveUp(columns, answer.refusal);
    if (!work.isChanged) return this.keep({ work: null });
    const saved = own ?? columns.find(({ name }) => name === "draft");
    if (!saved) return this.giveUp(columns, "");
    Object.assign(work, { column: saved.id, revision: saved.revision });
    this.send({ wanted: arrangementOf(work.text) });
  }

  giveUp(columns, refusal) {
    const all = (text) => [text.headline, ...linesOf(text)];
    const shown = columns.flatMap(({ text }) => all(text)).map(({ text }) => text);
    const typed = all(this.work.text)
      .filter(({ isTyped, text }) => isTyped && !shown.includes(text))
      .map((line) => ({
        isHeadline: line === this.work.text.headline,
        facts: line.facts,
        text: line.text,
      }));
    this.keep({ work: null, refusal, unsaved: [...this.unsaved, ...typed] });
  }
}
