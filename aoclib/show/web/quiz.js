// The questions of an animation, the answers given, and their markup. All texts arrive as safe markup.

class Quiz {
  // `answers` has { picks, state, wasShown } for each question; a state is "right", "wrong" or "shown".
  // It outlives the animation, so a tally goes on when a setting is changed.
  constructor(questions, answers) {
    this.questions = questions;
    this.answers = answers;
    this.steps = Object.keys(questions).map(Number);
    this.aside = "";
  }

  answer(step) {
    return (this.answers.byQuestion[this.questions[step].id] ??= { picks: [] });
  }

  isOpen(step) {
    return step in this.questions && !this.answer(step).state;
  }

  firstOpen() {
    return this.steps.find((step) => this.isOpen(step));
  }

  pick(step, index) {
    const { choices, several } = this.questions[step];
    const answer = this.answer(step);
    const goesWith = (other) => several && !choices[other].alone && !choices[index].alone;
    answer.picks = answer.picks.includes(index)
      ? answer.picks.filter((other) => other !== index)
      : [...answer.picks.filter(goesWith), index];
    this.aside = "";
  }

  // Nothing is marked unless something was picked.
  check(step) {
    const answer = this.answer(step);
    const agrees = (choice, index) => choice.right === answer.picks.includes(index);
    this.aside = answer.picks.length ? "" : "Pick an answer first.";
    if (!this.aside) answer.state = this.questions[step].choices.every(agrees) ? "right" : "wrong";
  }

  reveal(step) {
    this.answer(step).state = "shown";
    this.aside = "";
  }

  // It can be answered again, but that is no longer a test, so the tally still has it as shown.
  hide(step) {
    Object.assign(this.answer(step), { state: undefined, wasShown: true });
  }

  // The picks, once the right answer is on the screen; otherwise null.
  markedPicks(step) {
    return step in this.questions && !this.isOpen(step) ? this.answer(step).picks : null;
  }

  // By kind, the marks that show the picks, and then the right answer, on the board.
  marks(step) {
    const marks = { picked: [], "picked-right": [], "picked-wrong": [] };
    if (!(step in this.questions)) return marks;
    const { picks, state } = this.answer(step);
    this.questions[step].choices.forEach(({ mark, right }, index) => {
      if (mark === undefined) return;
      if (state && right) marks["picked-right"].push(mark);
      else if (picks.includes(index)) marks[state ? "picked-wrong" : "picked"].push(mark);
    });
    return marks;
  }

  tally() {
    const states = Object.values(this.answers.byQuestion).map(({ state, wasShown }) => (wasShown ? "shown" : state));
    const count = (wanted) => states.filter((state) => state === wanted).length;
    const [right, wrong, shown] = ["right", "wrong", "shown"].map(count);
    const score = `${right} of ${right + wrong + shown} right`;
    return shown ? `${score}, ${shown}&nbsp;shown` : score;
  }

  markup(step, answer = step in this.questions ? this.answer(step) : undefined) {
    const button = (act, label) => `<button data-act="${act}">${label}</button>`;
    const isOver = this.firstOpen() === undefined && step >= this.steps.at(-1);
    const idle = isOver ? "That was the last question." : "Step on, or go to the next question.";
    const verdicts = { right: "Right.", wrong: "Not quite.", shown: "The answer is ticked." };
    const caveat = answer?.wasShown && answer.state === "right" ? " It had been shown." : "";
    const choices = answer ? this.questions[step].choices : [];
    const actions =
      answer && !answer.state
        ? button("check", "Check") + button("reveal", "Show answer")
        : button("proceed", isOver ? "To the end" : "Next question");
    return `<div class="aoc-ask">${answer ? this.questions[step].prompt : idle}</div>
      <div class="aoc-choices" data-several="${answer && this.questions[step].several}">${choices.map((c, i) => choiceMarkup(c, i, answer)).join("")}</div>
      <div class="aoc-verdict" data-state="${answer?.state ?? ""}">
        ${this.aside || (verdicts[answer?.state] ?? "") + caveat}</div>
      <div class="aoc-actions">${actions}
        <span class="aoc-tally"><span>${this.tally()}</span> ${button("restart", "Start again")}</span></div>`;
  }
}

function choiceMarkup({ key, label, why, right }, index, { picks, state }) {
  const picked = picks.includes(index);
  const mark = !state ? "" : right ? "right" : picked ? "wrong" : "";
  const remark = state === "wrong" && right && !picked ? "<em>missed</em>" : "";
  const sign = { right: "✓", wrong: "✗" }[mark] ?? key;
  return `<button data-act="pick" data-index="${index}" data-mark="${mark}"
    aria-pressed="${picked}" aria-disabled="${Boolean(state)}"><kbd>${sign}</kbd>
    <span><b>${label}</b> <span>${state ? why : ""}</span></span>${remark}</button>`;
}

// The answers given on one grid. The browser keeps them for all its tabs and players to share.
// Without a grid's id, or where the browser refuses, they last until a reload.
class KeptAnswers {
  constructor(grid) {
    this.key = grid && `aoclib-quiz-${grid}`;
    this.byQuestion = {};
  }

  // Takes in what has been answered elsewhere. True if there was anything.
  catchUp() {
    if (!this.key) return false;
    try {
      const stored = localStorage.getItem(this.key);
      if (stored === this.lastSeen) return false;
      this.byQuestion = JSON.parse(stored) ?? {};
      this.lastSeen = stored;
      return true;
    } catch {
      return false;
    }
  }

  save() {
    if (!this.key) return;
    try {
      const text = JSON.stringify(this.byQuestion);
      localStorage.setItem(this.key, text);
      this.lastSeen = text;
      dispatchEvent(new StorageEvent("storage", { key: this.key })); // The browser tells only other tabs.
    } catch {}
  }
}
