// Clicks, taps and keys, turned into commands.

// Streamlit keeps C and R for itself.
const KEYS = {
  enter: "rewrite",
  delete: "drop",
  p: "paragraph",
  a: "facts",
  e: "evidence",
  t: "take",
  w: "restore",
  "alt arrowup": "up",
  "alt arrowdown": "down",
  arrowup: "previous",
  arrowdown: "next",
  "ctrl z": "undo",
  "ctrl shift z": "redo",
  "ctrl y": "redo",
};
const REPEATABLE = ["up", "down", "previous", "next"];
const DOUBLE_CLICK_MS = 400;

function onClick(desk, { target, timeStamp, detail }) {
  if (target.closest(".line") && target.closest(".line") === desk.wasSelected && !desk.typing)
    desk.run("rewrite");
  const pressed = target.closest("button");
  if (!pressed) return;
  // The second click of a double click may land on another button, once the text has moved.
  const [name, last] = [pressed.dataset.command, desk.clicked];
  desk.clicked = { name, timeStamp };
  const isSecond =
    detail > 1 || (name === last.name && timeStamp - last.timeStamp < DOUBLE_CLICK_MS);
  if (isSecond && !REPEATABLE.includes(name)) return;
  if (name) return desk.run(name);
  desk.finish();
  pressed.act();
}

function onKey(desk, event) {
  const held = [
    (event.ctrlKey || event.metaKey) && "ctrl",
    event.altKey && "alt",
    event.shiftKey && "shift",
  ];
  const name = KEYS[[...held, event.key.toLowerCase()].filter(Boolean).join(" ")];
  event.stopPropagation();
  if (desk.typing) {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    desk.finish({ isKept: event.key === "Enter" });
  } else if (event.key === "Escape" && !desk.part("pool").hidden) desk.run("facts");
  else if (!name || !(event.target.line || held[0])) return;
  else if (!event.repeat || REPEATABLE.includes(name)) desk.run(name);
  event.preventDefault();
}
