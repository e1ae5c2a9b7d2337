// Plays a film made by film.py, in a notebook or in an exported page. It knows no puzzle.

const icon = (path) => `<svg aria-hidden="true" viewBox="0 0 12 12"><path d="${path}"/></svg>`;
const PLAY = icon("M3 1l8 5-8 5z");
const PAUSE = icon("M2 1h3v10H2zM7 1h3v10H7z");
const LAYOUT = `
  <div class="aoc-screen" tabindex="0" role="group"
       aria-label="Player. The arrow keys step, Home and End jump, and Space plays.">
    <div class="aoc-stages"></div>
    <div class="aoc-quiz" hidden>
      <div class="aoc-ask" aria-live="polite"></div>
      <div class="aoc-answers">
        <span class="aoc-choices"></span>
        <button class="aoc-go"></button>
        <span class="aoc-tally"></span>
      </div>
    </div>
    <div class="aoc-transport">
      <button class="aoc-back" aria-label="Step back">${icon("M2 2h2v8H2zM10 2L4 6l6 4z")}</button>
      <button class="aoc-play" aria-label="Play">${PLAY}</button>
      <button class="aoc-next" aria-label="Step forward">${icon("M8 2h2v8H8zM2 2l6 4-6 4z")}</button>
      <input type="range" aria-label="Step" min="0">
      <span class="aoc-position"></span>
      <select aria-label="Speed">
        ${[1, 2, 5, 20, 60].map((n) => `<option value="${n}">${n} / s</option>`).join("")}
      </select>
    </div>
    <div class="aoc-tip"></div>
  </div>`;

// Questions hold the player back until they are answered. Only the first answer counts.
class Quiz {
  constructor(questions) {
    this.questions = questions;
    this.verdicts = new Map();
    this.picks = new Map();
    this.aside = "";
  }

  nextOpen() {
    return this.questions.findIndex((question, step) => question && !this.verdicts.has(step));
  }

  isOpen(step) {
    return Boolean(this.questions[step]) && !this.verdicts.has(step);
  }

  picked(step) {
    if (!this.picks.has(step)) this.picks.set(step, new Set());
    return this.picks.get(step);
  }

  // `choice` is undefined for a click on a cell that is none of the choices.
  pick(step, choice) {
    const question = this.questions[step];
    const picked = this.picked(step);
    this.aside = choice ? "" : question.elsewhere;
    if (choice && !picked.delete(choice)) picked.add(choice);
    if (!question.several) this.judge(step, this.aside);
  }

  judge(step, remark = "") {
    const { choices } = this.questions[step];
    const picked = this.picked(step);
    const extra = choices.filter((choice) => picked.has(choice) && !choice.right);
    const missed = choices.filter((choice) => !picked.has(choice) && choice.right);
    const right = extra.length + missed.length === 0;
    const explained = right ? [...picked] : [...extra.slice(0, 2), ...missed];
    const reasons = explained.slice(0, 3).map((choice) => choice.why); // As many as fit.
    const text = [right ? "Right." : "Not quite.", remark, ...reasons].filter(Boolean).join(" ");
    this.verdicts.set(step, { right, text });
    this.aside = "";
  }

  tally() {
    const right = [...this.verdicts.values()].filter((verdict) => verdict.right).length;
    return `${right} of ${this.verdicts.size} right`;
  }
}

// `kernel`, where there is one, is told of steps and clicks.
export function mount(root, kernel) {
  root.classList.add("aoc", "mathjax_ignore");
  root.dataset.lmSuppressShortcuts = "true";
  root.innerHTML = LAYOUT;
  const part = (name) => root.querySelector(`.aoc-${name}`);
  const slider = root.querySelector("input");
  const speed = root.querySelector("select");
  speed.value = "2";
  let film, slots, shown, quiz, step, timer;

  function load(newFilm, startStep) {
    pause();
    film = newFilm;
    quiz = new Quiz(film.questions);
    part("stages").innerHTML = film.shell;
    slots = [...root.querySelectorAll("[data-slot]")];
    shown = [];
    slider.max = film.frames.length - 1;
    part("position").style.width = `${2 * slider.max.length + 8}ch`;
    part("transport").hidden = film.frames.length === 1;
    part("quiz").hidden = !film.questions.length;
    part("tip").textContent = film.tip;
    root.classList.toggle("aoc-quizzing", film.questions.length > 0);
    root.classList.toggle("aoc-clickable", Boolean(film.tip || film.questions.length));
    go(startStep);
  }

  function lastAllowed() {
    const open = quiz.nextOpen();
    return open < 0 ? film.frames.length - 1 : open;
  }

  function go(wanted) {
    step = Math.max(0, Math.min(wanted, lastAllowed()));
    quiz.aside = "";
    draw();
    kernel?.stepped(step);
  }

  function draw() {
    const picks = [...quiz.picked(step)].map((choice) => choice.mark);
    film.frames[step].forEach((numbers, index) => {
      if (slots[index].matches(".aoc-board")) numbers = [numbers[0], ...picks, ...numbers.slice(1)];
      const markup = numbers.map((number) => film.fragments[number]).join("");
      if (markup !== shown[index]) slots[index].innerHTML = shown[index] = markup;
    });
    slider.value = step;
    part("position").textContent = `step ${step} / ${slider.max}`;
    if (film.questions.length) drawQuiz();
  }

  function drawQuiz() {
    const question = film.questions[step];
    const verdict = quiz.verdicts.get(step);
    const open = quiz.isOpen(step);
    const finished = quiz.nextOpen() < 0;
    const idle = finished ? "That was the last question." : "Step on, or go to the next question.";
    part("ask").textContent = verdict?.text ?? (open ? `${question.prompt} ${quiz.aside}` : idle);
    part("ask").dataset.verdict = verdict ? (verdict.right ? "right" : "wrong") : "";
    part("ask").classList.toggle("aoc-long", part("ask").textContent.length > 170);
    const buttons = (question?.choices ?? []).map((choice, index) => {
      const button = document.createElement("button");
      button.innerHTML = `<kbd>${index + 1}</kbd> `;
      button.append(choice.label);
      button.disabled = !open;
      button.setAttribute("aria-pressed", quiz.picked(step).has(choice));
      button.onclick = () => pick(choice);
      return button;
    });
    part("choices").replaceChildren(...buttons);
    part("go").textContent = open ? "Check" : finished ? "To the end" : "Next question";
    part("go").hidden = open && !question.several;
    part("tally").textContent = quiz.tally();
  }

  function pick(choice) {
    quiz.pick(step, choice);
    part("screen").focus({ preventScroll: true });
    draw();
  }

  function proceed() {
    part("screen").focus({ preventScroll: true });
    if (!quiz.isOpen(step)) return go(lastAllowed());
    if (film.questions[step].several) quiz.judge(step);
    draw();
  }

  function pause() {
    timer = clearTimeout(timer);
    part("play").innerHTML = PLAY;
    part("play").ariaLabel = "Play";
  }

  function togglePlay() {
    if (timer) return pause();
    part("play").innerHTML = PAUSE;
    part("play").ariaLabel = "Pause";
    const advance = (to) => {
      go(to);
      if (step < lastAllowed()) timer = setTimeout(() => advance(step + 1), 1000 / speed.value);
      else pause();
    };
    advance(step === film.frames.length - 1 ? 0 : step + 1);
  }

  function seek(to) {
    pause();
    go(to);
  }

  part("back").onclick = () => seek(step - 1);
  part("next").onclick = () => seek(step + 1);
  part("play").onclick = togglePlay;
  part("go").onclick = proceed;
  slider.oninput = () => seek(Number(slider.value));

  root.onkeydown = (event) => {
    if (event.target === speed || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const onButton = event.target.matches("button");
    const choice = quiz.isOpen(step) && film.questions[step].choices[key - 1];
    if (["ArrowRight", "ArrowDown", "PageDown"].includes(key)) seek(step + 1);
    else if (["ArrowLeft", "ArrowUp", "PageUp"].includes(key)) seek(step - 1);
    else if (key === "Home") seek(0);
    else if (key === "End") seek(Infinity);
    else if (key === " " && !onButton) togglePlay();
    else if (key === "Enter" && !onButton && film.questions.length) proceed();
    else if (choice) pick(choice);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  part("stages").onclick = (event) => {
    const area = event.target.closest(".aoc-board, .aoc-overview");
    if (!area) return;
    const toGrid = area.querySelector("svg").getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toGrid);
    const cell = [y, x].map((length) => Math.round(length / film.unit));
    if (area.matches(".aoc-overview")) kernel?.clicked("overview", cell);
    else if (quiz.isOpen(step)) {
      const isHere = ([row, col]) => row === cell[0] && col === cell[1];
      pick(film.questions[step].choices.find((choice) => choice.cells.some(isHere)));
    } else if (film.tip && !film.questions.length) kernel?.clicked("board", cell);
  };

  return { load, seek, pause };
}

export default {
  render({ model, el }) {
    let pending, current;
    const report = () => {
      model.set("step", current);
      model.save_changes();
    };
    const player = mount(el, {
      clicked(area, cell) {
        report();
        model.send({ area, cell });
      },
      // Python hears of the step a little later, so that stepping never waits for it.
      stepped(step) {
        current = step;
        clearTimeout(pending);
        pending = setTimeout(report, 150);
      },
    });
    const load = () => player.load(JSON.parse(model.get("film")), model.get("step"));
    model.on("change:film", load);
    model.on("change:step", () => {
      if (model.get("step") !== current) player.seek(model.get("step"));
    });
    load();
    return () => {
      player.pause();
      clearTimeout(pending);
    };
  },
};
