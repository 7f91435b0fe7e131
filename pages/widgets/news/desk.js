// The browser's side of the desk: selection, typing and commands. desk.py describes the exchange.

class Desk {
  constructor(root) {
    Object.assign(this, { root, columns: [], opened: new Set(), selected: null, clicked: {} });
    this.outbox = new EditOutbox((value) => this.post(value));
    this.part = (name) => root.querySelector(`.${name}`);
    root.addEventListener(
      "focusin",
      ({ target }) => target.line && this.select(target.column, target.line),
    );
    // The focus also goes when the window does, and then the editor is not done.
    root.addEventListener(
      "focusout",
      ({ target }) => target === this.typing && document.hasFocus() && this.finish(),
    );
    root.oninput = () => this.typing && this.outbox.keep({ typing: this.typed() });
    root.onmousedown = (event) => {
      this.wasSelected = event.target.closest(".selected");
      if (event.target.closest("button")) event.preventDefault(); // The sentence keeps the focus.
    };
    root.onclick = (event) => onClick(this, event);
    root.onkeydown = (event) => onKey(this, event);
    const warn = (event) =>
      root.isConnected && (this.outbox.work || this.outbox.typing) && event.preventDefault();
    addEventListener("beforeunload", warn);
    const timer = setInterval(
      () => (root.isConnected ? this.outbox.resend() : clearInterval(timer)),
      1000,
    );
  }

  // News waits while the editor types, so that nothing moves under the caret.
  update(data, { setStateValue, setTriggerValue }) {
    this.ask = (...request) => setTriggerValue("request", request);
    this.post = (value) => setStateValue("post", value);
    this.news = data;
    if (!this.typing) this.adopt();
  }

  adopt() {
    const data = this.news;
    this.news = null;
    if (!this.outbox.work && JSON.stringify(data) === JSON.stringify(this.data)) return;
    this.data = data;
    this.outbox.receive(data);
    const { work } = this.outbox;
    this.columns = structuredClone(data.columns).map((c) =>
      c.id === work?.column ? { ...c, text: work.text } : c,
    );
    this.reselect();
    this.draw();
    this.whenSaved(this.awaited);
  }

  // The column that stands for this one now: its successor, or the draft that it became.
  heirOf({ id }) {
    return this.columns.find((c) => c.id === id) ?? this.columns.find((c) => c.name === "draft");
  }

  takerFrom(column) {
    return column.name === "draft" ? null : this.columns.find((c) => c !== column && c.isEditable);
  }

  // The column that an edit goes to when it does not concern the selected sentence.
  get target() {
    return [this.selected?.column, ...this.columns].find((column) => column?.isEditable);
  }

  reselect() {
    const { column: former, line } = this.selected ?? {};
    const column = former && this.heirOf(former);
    const lines = column ? linesOf(column.text) : [];
    const alike = lines.find((l) => l === line) ?? lines.findLast((l) => sharesFact(l, line));
    const heir = column && line === former.text.headline ? column.text.headline : alike;
    this.selected = heir ? { column, line: heir } : null;
  }

  select(column, line) {
    this.selected = line ? { column, line } : null;
    this.showTools();
  }

  get span() {
    return [...this.root.querySelectorAll(".line")].find(
      ({ line }) => line === this.selected?.line,
    );
  }

  draw() {
    const focused = this.root.getRootNode().activeElement;
    const pool = this.part("pool");
    this.part("columns").replaceChildren(...this.columns.map((column) => columnView(this, column)));
    this.part("unsaved").replaceChildren(...unsavedView(this, this.outbox));
    pool.replaceChildren(...(pool.hidden || !this.target ? [] : poolView(this, this.target)));
    const box = [...pool.querySelectorAll("input")].find(({ value }) => value === focused?.value);
    if (focused && !focused.isConnected)
      (box ?? this.span ?? this.root).focus({ preventScroll: true });
    this.showTools();
  }

  showTools() {
    const [commands, { span }] = [commandsOf(this), this];
    for (const each of this.root.querySelectorAll(".line"))
      each.classList.toggle("selected", each === span);
    for (const tool of this.root.querySelectorAll("[data-command]"))
      tool.disabled = !commands[tool.dataset.command];
    showLabels(this, commands);
  }

  run(name) {
    const wasTyping = this.typing;
    this.finish();
    if (!(wasTyping && name === "rewrite")) commandsOf(this)[name]?.call();
  }

  // Two plans do not become drafts at once: false if another column's edit is on its way.
  edit(column, change, { isDrawn = true } = {}) {
    const own = this.heirOf(column);
    if (this.outbox.work && this.outbox.work.column !== own.id) return false;
    change(own.text);
    own.text.paragraphs = own.text.paragraphs.filter(({ lines }) => lines.length);
    this.outbox.change(own);
    if (isDrawn) this.draw();
    return true;
  }

  request(column, fields) {
    if (!this.outbox.work) this.outbox.request(column, fields);
    this.showTools();
  }

  whenSaved(act) {
    this.awaited = this.outbox.work ? act : null;
    if (!this.outbox.work) act?.();
  }

  begin() {
    const span = (this.typing = this.span);
    Object.assign(span, {
      textContent: span.line.text,
      contentEditable: "plaintext-only",
      role: "textbox",
    });
    span.focus();
    getSelection().setBaseAndExtent(span, 1, span, 1);
    this.showTools();
  }

  typed() {
    const { column, line, textContent } = this.typing;
    const text = textContent.split(/\s+/).filter(Boolean).join(" ");
    return { isHeadline: line === column.text.headline, facts: line.facts, text };
  }

  // Not drawn anew, or a click that ended the typing would lose its target.
  finish({ isKept = true } = {}) {
    if (!this.typing) return;
    const [span, typed] = [this.typing, this.typed()];
    const [{ column, line }, { text }] = [span, typed];
    this.typing = null;
    Object.assign(span, { contentEditable: "false", role: "button" });
    // The same words, entered again, confirm a sentence against today's figures.
    const isNew = isKept && (text !== line.text || line.check);
    const isSent =
      isNew && this.edit(column, (all) => rewriteLine(all, line, text), { isDrawn: false });
    if (!isSent) span.replaceChildren(...lineView(column, line).childNodes);
    else if (!text) this.selected = null;
    this.outbox.keep({
      typing: null,
      unsaved: [...this.outbox.unsaved, ...(isNew && !isSent ? [typed] : [])],
    });
    if (this.news) this.adopt();
    this.showTools();
  }

  recover(typed) {
    if (this.target && this.edit(this.target, (text) => putTyped(text, typed))) this.forget(typed);
  }

  forget(typed) {
    this.outbox.keep({
      unsaved: this.outbox.unsaved.filter((each) => each !== typed),
      refusal: "",
    });
    this.draw();
  }
}

export default function ({ data, parentElement, ...streamlit }) {
  const root = parentElement.querySelector(".desk");
  (root.desk ??= new Desk(root)).update(data, streamlit);
}
