// Edits to a column's text, { headline, paragraphs: [{ heading, lines }] }. All work in place.
// A line has `facts` and `text`. The server words every line afresh unless it `isRewritten`.

const linesOf = (text) => text.paragraphs.flatMap((paragraph) => paragraph.lines);
const sharesFact = (a, b) => a.facts.some((key) => b.facts.includes(key));

function placeOf(text, line) {
  const number = text.paragraphs.findIndex(({ lines }) => lines.includes(line));
  const { lines } = text.paragraphs[number];
  return { number, lines, place: lines.indexOf(line) };
}

function dropLine(text, line) {
  const { lines, place } = placeOf(text, line);
  lines.splice(place, 1);
}

// At the end of its paragraph, a line crosses into the next.
function moveLine(text, line, step) {
  const { number, lines, place } = placeOf(text, line);
  const next = text.paragraphs[number + step]?.lines;
  lines.splice(place, 1);
  if (place + step >= 0 && place + step <= lines.length) lines.splice(place + step, 0, line);
  else if (next) next.splice(step < 0 ? next.length : 0, 0, line);
  else lines.splice(place, 0, line);
}

function moveParagraph(text, paragraph, step) {
  const number = text.paragraphs.indexOf(paragraph);
  text.paragraphs.splice(number + step, 0, ...text.paragraphs.splice(number, 1));
}

// Begins a paragraph with the line or, if it begins one, joins that to the one before.
function toggleBreak(text, line) {
  const { number, lines, place } = placeOf(text, line);
  if (place) text.paragraphs.splice(number + 1, 0, { heading: "", lines: lines.splice(place) });
  else text.paragraphs[number - 1].lines.push(...lines.splice(0));
}

function rewriteLine(text, line, words) {
  if (words) Object.assign(line, { text: words, isRewritten: true, isTyped: true });
  else if (line === text.headline) line.isRewritten = false;
  else dropLine(text, line);
}

// Out of Kinword's own sentences only: the editor's words stay as they are.
function dropFacts(text, keys) {
  for (const line of linesOf(text)) {
    if (line.isRewritten || !sharesFact(line, { facts: keys })) continue;
    line.facts = line.facts.filter((key) => !keys.includes(key));
    if (!line.facts.length) dropLine(text, line);
  }
}

// After the given line, or else after the last on the same figure, or else at the end.
function addLine(text, line, after) {
  const all = linesOf(text);
  const figure = line.facts[0]?.split("-")[0];
  const alike = all.findLast(({ facts }) => facts.some((key) => key.startsWith(figure)));
  const { lines, place } = placeOf(text, all.includes(after) ? after : (alike ?? all.at(-1)));
  lines.splice(place + 1, 0, line);
}

// It goes where the text first tells any of its facts, and those move into it.
function takeParagraph(text, paragraph, number) {
  const isAlike = ({ lines }) => lines.some((a) => paragraph.lines.some((b) => sharesFact(a, b)));
  const alike = text.paragraphs.findIndex(isAlike);
  dropFacts(
    text,
    paragraph.lines.flatMap((line) => line.facts),
  );
  text.paragraphs.splice(alike < 0 ? number : alike, 0, structuredClone(paragraph));
}

// Words that were typed for an earlier state of the text take the place of their facts in this one.
function putTyped(text, { isHeadline, facts, text: words }) {
  if (isHeadline) return rewriteLine(text, text.headline, words);
  const line = { facts };
  const alike = linesOf(text).filter((each) => sharesFact(each, line));
  addLine(text, line, alike[0]);
  rewriteLine(text, line, words);
  alike.filter(({ isRewritten }) => isRewritten).forEach((each) => dropLine(text, each));
}

// As core/news/editing.py has it.
function arrangementOf(text) {
  const plain = ({ facts, text, isRewritten, isTyped }) => ({
    facts,
    text: isRewritten ? text : null,
    is_typed: Boolean(isTyped),
  });
  const paragraphs = text.paragraphs.map(({ lines }) => lines.map(plain));
  return { headline: plain(text.headline), paragraphs };
}
