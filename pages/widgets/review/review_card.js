// The pair card. It follows hand.js.

class PairHand extends Hand {
  // Streamlit keeps C and R for itself. The digits serve on any keyboard layout.
  keys = {
    y: "cognate", l: "loan", n: "unrelated", u: "unsure", s: "skip", z: "undo", m: "note",
    1: "cognate", 2: "loan", 3: "unrelated", 4: "unsure", 5: "skip", 6: "undo", 7: "note",
  };

  update(data, setStateValue) {
    super.update(data, setStateValue);
    this.showLesson();
  }

  draw(box) {
    box.innerHTML = this.current.html; // Escaped by the server.
  }

  answer(verdict) {
    const [a, b] = this.current.words;
    this.finish({ a, b, verdict });
  }

  fillRecent(row, decision) {
    const [verdict, note] = row.querySelectorAll("select, input");
    verdict.value = decision.verdict;
    note.value = decision.note;
    verdict.onchange = note.onchange = () => {
      this.revise(decision, verdict.value, note.value.trim());
      this.focus();
    };
  }

  revise({ words: [a, b], note: earlier }, verdict, note) {
    const edits_note = note !== earlier;
    this.done.push({ uid: this.send({ a, b, verdict, note: edits_note ? note : "", edits_note }) });
    this.post();
  }

  showLesson() {
    const shown = JSON.stringify(this.data.lesson);
    if (shown === this.shownLesson) return;
    this.shownLesson = shown;
    const lines = this.data.lesson.map(([title, text]) => {
      const line = element("li", { title: text });
      line.append(element("b", { textContent: title && `${title}: ` }), text);
      return line;
    });
    const box = this.root.querySelector(".lesson");
    box.querySelector("ul").replaceChildren(...lines);
    box.hidden = !lines.length;
  }
}

export default (component) => PairHand.mount(component);
