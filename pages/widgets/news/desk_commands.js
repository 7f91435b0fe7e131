// What the toolbar and the keys do. A command that does not apply is falsy.

function commandsOf(desk) {
  const { column, line } = desk.selected ?? {};
  const lines = column ? [column.text.headline, ...linesOf(column.text)] : [];
  const place = lines.indexOf(line);
  const isOwn = column?.isEditable;
  const isBody = isOwn && place > 0;
  const taker = place > 0 && desk.takerFrom(column);
  const draft = desk.columns.find(({ name }) => name === "draft");
  const edit = (change) => () => desk.edit(column, change);
  const go = (step) => lines[place + step] && (() => focusOn(desk, column, lines[place + step]));
  const step = (isRedo) => () =>
    desk.whenSaved(() => desk.request(desk.heirOf(draft ?? {}), { isRedo }));
  const drop = (text) => {
    desk.selected = { column, line: lines[place + 1] ?? lines[place - 1] };
    dropLine(text, line);
  };
  const take = (text) => {
    dropFacts(text, line.facts);
    addLine(text, structuredClone(line));
  };
  const evidence = () =>
    desk.ask("sentence", `${desk.selected.column.name}-${desk.selected.line.number}`);
  return {
    rewrite: isOwn && (() => desk.begin()),
    restore: isOwn && line.isRewritten && edit(() => (line.isRewritten = false)),
    drop: isBody && lines.length > 2 && edit(drop),
    up: isBody && place > 1 && edit((text) => moveLine(text, line, -1)),
    down: isBody && place < lines.length - 1 && edit((text) => moveLine(text, line, 1)),
    paragraph: isBody && place > 1 && edit((text) => toggleBreak(text, line)),
    take: taker && (() => desk.edit(taker, take)),
    facts: desk.target && (() => togglePool(desk)),
    evidence: place > 0 && (() => desk.whenSaved(() => desk.selected && evidence())),
    undo: (draft?.canUndo || (draft && desk.outbox.work)) && step(false),
    redo: draft?.canRedo && step(true),
    previous: go(-1),
    next: go(1),
  };
}

function focusOn(desk, column, line) {
  desk.select(column, line);
  desk.span.focus();
}

function togglePool(desk) {
  const pool = desk.part("pool");
  pool.hidden = !pool.hidden;
  desk.draw();
  (pool.querySelector("input:enabled") ?? desk.span)?.focus({ preventScroll: true });
}

function showLabels(desk, commands) {
  const tool = (name) => desk.root.querySelector(`[data-command=${name}]`);
  const { column, line } = desk.selected ?? {};
  const isTaken = Boolean(commands.take && !commands.rewrite);
  const isFirst = commands.paragraph && !placeOf(column.text, line).place;
  const { work } = desk.outbox;
  Object.assign(tool("rewrite"), {
    textContent: desk.typing ? "Done" : "Rewrite",
    hidden: isTaken,
  });
  tool("take").hidden = !isTaken;
  tool("restore").hidden = !commands.restore;
  tool("paragraph").textContent = isFirst ? "¶ Join" : "¶ Break";
  tool("facts").ariaExpanded = String(!desk.part("pool").hidden);
  const statuses = [
    [desk.typing, "Enter saves. Esc cancels."],
    [work, "Saving…"],
    [desk.outbox.refusal || desk.outbox.unsaved.length, "Not saved"],
    [desk.columns.some(({ name }) => name === "draft"), "All edits are saved"],
    [line, "An edit makes this plan a draft"],
    [true, "Select a sentence or a headline"],
  ];
  desk.part("status").textContent = statuses.find(([holds]) => holds)[1];
}
