// Search. FOLDED has what Kinword's own search makes of each special letter and mark.
const MOST_SHOWN = 200;
const SEARCHED = ".headword, .form, .gloss, .note, .number";
const [search, field, count, hits, book] = ["search", "query", "count", "hits", "book"].map(
  (id) => document.getElementById(id),
);

function fold(text) {
  const letters = text.replace(/\s+/g, " ").toLowerCase().normalize("NFD");
  return letters.replace(/[^a-z0-9 ]/gu, (letter) => FOLDED[letter] ?? letter).trim();
}

// Words with a space on each side, so that a whole word or its beginning can be looked for.
const spaced = (text) => ` ${fold(text).replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;

let searchable;
function entries() {
  searchable ??= [...book.querySelectorAll(".entry")].map((entry) => {
    const parts = [...entry.querySelectorAll(SEARCHED)].map((part) => spaced(part.textContent));
    return { entry, text: parts.join("|") };
  });
  return searchable;
}

// Whole forms and glosses come first, then whole words, then beginnings, then the rest.
function matching(query) {
  const found = entries().filter(({ text }) => text.includes(query));
  const patterns = [`| ${query} |`, ` ${query} `, ` ${query}`, query];
  const ranked = patterns.flatMap((p) => found.filter(({ text }) => `|${text}|`.includes(p)));
  return [...new Set(ranked)].map(({ entry }) => entry);
}

function marked(entry, query) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  for (const part of copy.querySelectorAll(SEARCHED)) {
    part.classList.toggle("found", spaced(part.textContent).includes(query));
  }
  return copy;
}

function show() {
  const query = spaced(field.value).trim();
  const found = query ? matching(query) : [];
  hits.replaceChildren(...found.slice(0, MOST_SHOWN).map((entry) => marked(entry, query)));
  book.hidden = Boolean(query);
  const shown = found.length > MOST_SHOWN ? `${MOST_SHOWN} of ` : "";
  count.textContent = query ? `${shown}${found.length} found` : "";
}

search.hidden = false;
field.addEventListener("input", () => {
  show();
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
});
hits.addEventListener("click", ({ target }) => {
  if (target.closest("a")) {
    field.value = "";
    show();
  }
});
addEventListener("beforeprint", () => {
  for (const index of book.querySelectorAll("details")) index.open = true;
});
