// Plays a film made by markup.py, in a notebook or in an exported page. It knows no puzzle.

const icon = (path) => `<svg aria-hidden="true" viewBox="0 0 12 12"><path d="${path}"/></svg>`;
const PLAY = icon("M3 1l8 5-8 5z");
const PAUSE = icon("M2 1h3v10H2zM7 1h3v10H7z");
const LAYOUT = `
  <div class="aoc-screen" tabindex="0" role="group"
       aria-label="Player. The arrow keys step, Home and End jump, and Space plays.">
    <div class="aoc-transport">
      <button data-act="back" aria-label="Step back">${icon("M2 2h2v8H2zM10 2L4 6l6 4z")}</button>
      <button data-act="play" aria-label="Play" class="aoc-play">${PLAY}</button>
      <button data-act="next" aria-label="Step forward">${icon("M8 2h2v8H8zM2 2l6 4-6 4z")}</button>
      <div class="aoc-track"><input type="range" aria-label="Step" min="0"><div class="aoc-ticks"></div></div>
      <button data-act="stop" class="aoc-stop" aria-keyshortcuts="n">Next stop <kbd>N</kbd></button>
      <span class="aoc-position"></span>
      <select aria-label="Speed">
        ${[1, 2, 5, 20, 60].map((n) => `<option value="${n}">${n} / s</option>`).join("")}
      </select>
    </div>
    <div class="aoc-shell"></div>
    <div class="aoc-tip"></div>
    <div class="aoc-status" role="status"></div>
  </div>`;

const tick = (step, last) =>
  `<i data-act="go" data-index="${step}" title="A stop, at step ${step}" style="left:${(100 * step) / last}%"></i>`;

// To Jupyter a plain letter is a command, and x cuts the cell out. Nobody means that here.
function keepTypingFromJupyter(event) {
  const isCharacter = event.key.length === 1 && !(event.ctrlKey || event.metaKey || event.altKey);
  if (isCharacter && !event.target.matches(":read-write")) event.stopPropagation();
}

class Player {
  // `kernel`, where there is one, is told of steps and clicks. On a slide, questions hold
  // nothing back and their answers are not kept.
  constructor(root, { kernel, onSlide = false } = {}) {
    Object.assign(this, { root, kernel, onSlide, answers: {}, listening: new AbortController() });
    root.classList.add("aoc", "mathjax_ignore");
    root.innerHTML = LAYOUT;
    this.slider = root.querySelector("input");
    this.speed = root.querySelector("select");
    this.speed.value = "2";
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    this.slider.onpointerdown = () => this.pause();
    root.onclick = (event) => this.onClick(event);
    root.onpointermove = root.onpointerdown = (event) => this.onPoint(event);
    root.onpointerleave = (event) => event.pointerType === "mouse" && this.onPoint(event);
    const { signal } = this.listening;
    // On the window, because Notebook 7 takes its shortcuts before any element hears of them.
    addEventListener("keydown", (event) => this.onAnyKey(event), { capture: true, signal });
    addEventListener("resize", () => this.fit(), { signal });
    this.watcher = new ResizeObserver(() => root.offsetWidth !== this.width && this.fit());
    this.watcher.observe(root);
  }

  close() {
    this.pause();
    this.listening.abort();
    this.watcher.disconnect();
  }

  part(name) {
    return this.root.querySelector(`.aoc-${name}`);
  }

  get last() {
    return this.film.frames.length - 1;
  }

  get next() {
    return this.film.skips[this.step] ?? this.step + 1;
  }

  load(film, step) {
    if (film.edition === undefined || film.edition !== this.film?.edition) this.pause();
    if (film.shell !== this.film?.shell) {
      this.part("shell").innerHTML = film.shell;
      this.slots = [...this.root.querySelectorAll("[data-slot]")];
      this.shown = new Map();
    }
    const isNewQuiz = film.quiz && !(film.quiz in this.answers);
    if (isNewQuiz) this.answers[film.quiz] = this.onSlide ? {} : keptAnswers.load(film.quiz);
    this.film = film;
    this.pointed = undefined;
    this.quiz = new Quiz(film.questions, this.answers[film.quiz] ?? {});
    this.slider.max = this.last;
    this.part("position").style.width = `${2 * this.slider.max.length + 7}ch`;
    this.part("transport").hidden = !this.last;
    this.part("stop").hidden = !film.stops.length;
    this.part("ticks").innerHTML = film.stops.map((stop) => tick(stop, this.last)).join("");
    const touchTip = `${film.tip ? "Shift-click" : "Click"} a cell to go to the next step that touches it.`;
    this.tip = film.touching && !this.onSlide ? `${film.tip} ${touchTip}`.trim() : film.tip;
    this.root.classList.toggle("aoc-clickable", Boolean(this.tip || film.quiz));
    this.go(film.quiz && !step && !this.onSlide ? this.lastAllowed() : step);
    this.texts = undefined;
    this.fit();
  }

  fit() {
    this.width = this.root.offsetWidth;
    if (!this.width || !this.film) return;
    this.texts ??= this.longestTexts();
    if (this.film.frames.every(Boolean)) reserveHeights(this.texts);
    for (const board of this.root.querySelectorAll(".aoc-board")) fitBoard(board, this.film.unit);
  }

  longestTexts() {
    // A slide keeps no room for a step that the clicker leaves out.
    const isWanted = (step) => this.film.visits?.includes(step) ?? true;
    const frames = this.film.frames.filter((frame, step) => frame && isWanted(step));
    const texts = new Map();
    this.slots.forEach((slot, index) => {
      if (slot.dataset.slot !== "text") return;
      texts.set(slot, longest(frames.map((frame) => this.markup(frame[index]))));
    });
    const answered = { picks: [], state: "wrong" };
    const quizzes = this.quiz.steps.filter(isWanted).map((step) => this.quiz.markup(step, answered));
    if (quizzes.length) texts.set(this.part("quiz"), longest(quizzes));
    return texts;
  }

  markup(numbers) {
    return numbers.map((number) => this.film.fragments[number]).join("");
  }

  lastAllowed() {
    return (this.onSlide ? undefined : this.quiz.firstOpen()) ?? this.last;
  }

  go(wanted) {
    const isHeld = wanted > this.step && this.step === this.lastAllowed();
    this.step = Math.max(0, Math.min(wanted, this.lastAllowed()));
    this.quiz.aside = isHeld && this.quiz.isOpen(this.step) ? "Answer this one to go on." : "";
    this.draw();
    this.kernel?.stepped(this.step, this.quiz.markedPicks(this.step));
  }

  seek(to) {
    this.pause();
    this.go(to);
  }

  draw() {
    const { step, quiz } = this;
    this.slider.value = step;
    this.part("tip").textContent = this.tip;
    this.film.stops.forEach((stop, k) => this.part("ticks").children[k].classList.toggle("aoc-here", stop === step));
    this.part("position").textContent = `step ${step} / ${this.last}`;
    if (!this.film.frames[step]) return this.kernel.wantsRest();
    const quizzed = this.part("quiz")?.closest(".aoc-stage");
    this.film.frames[step].forEach((numbers, index) => {
      const slot = this.slots[index];
      const picks = slot.dataset.slot === "board" && quizzed?.contains(slot) ? quiz.marks(step) : [];
      if (slot === this.part("board") && this.pointed?.[2] <= step) picks.push(...this.pointed[3]);
      this.fill(slot, this.markup([...numbers.slice(0, 1), ...picks, ...numbers.slice(1)]));
    });
    if (quizzed) this.fill(this.part("quiz"), quiz.markup(step));
  }

  fill(element, markup) {
    if (this.shown.get(element) === markup) return;
    const hadFocus = element.contains(document.activeElement);
    this.shown.set(element, (element.innerHTML = markup));
    if (hadFocus) this.focus();
  }

  focus() {
    this.part("screen").focus({ preventScroll: true });
  }

  present() {
    this.focus();
    this.part("screen").scrollIntoView({ block: "nearest" });
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    Object.assign(this.part("play"), { innerHTML: PLAY, ariaLabel: "Play" });
  }

  play() {
    Object.assign(this.part("play"), { innerHTML: PAUSE, ariaLabel: "Pause" });
    const advance = (to) => {
      this.go(to);
      if (this.step >= this.lastAllowed()) return this.pause();
      this.timer = setTimeout(() => advance(this.next), 1000 / this.speed.value);
    };
    advance(this.step === this.last ? 0 : this.next);
  }

  // The next of `steps` after this one, going round to the first.
  goRound(steps) {
    this.seek(steps.find((step) => step > this.step) ?? steps[0]);
  }

  // The steps that a clicker visits.
  visits() {
    if (this.film.visits) return this.film.visits;
    return this.film.quiz ? [...this.quiz.steps, this.last] : [...this.film.frames.keys()];
  }

  // One press of a clicker: a question, then its answer, then on. False if there is no more.
  turn(by) {
    const { step, quiz } = this;
    const visits = this.visits();
    if (by > 0 && quiz.isOpen(step)) {
      this.act(quiz.answer(step).picks.length ? "check" : "reveal");
    } else if (by < 0 && step in quiz.questions && quiz.answer(step).state === "shown") {
      this.act("hide");
    } else {
      const to = by > 0 ? visits.find((s) => s >= this.next) : visits.findLast((s) => s < step);
      if (to === undefined) return false;
      this.seek(to);
    }
    return true;
  }

  act(name, index) {
    const { step, quiz } = this;
    const isOpen = quiz.isOpen(step);
    const actions = {
      back: () => this.seek(step - 1),
      next: () => this.seek(this.next),
      play: () => (this.timer ? this.pause() : this.play()),
      stop: () => this.goRound(this.film.stops),
      go: () => this.seek(index),
      pick: () => isOpen && quiz.pick(step, index),
      check: () => quiz.check(step),
      reveal: () => quiz.reveal(step),
      hide: () => quiz.hide(step),
      proceed: () => this.seek(quiz.steps.find((s) => s > step && quiz.isOpen(s)) ?? this.last),
      restart: () => {
        for (const id of Object.keys(quiz.answers)) delete quiz.answers[id];
        this.seek(quiz.steps[0]);
      },
    };
    actions[name]();
    this.draw();
    this.kernel?.stepped(this.step, quiz.markedPicks(this.step));
    if (this.film.quiz && !this.onSlide) keptAnswers.save(this.film.quiz, quiz.answers);
  }

  onClick(event) {
    // The second click of a double click would land on whatever the first one put there.
    if (event.detail > 1 && this.film.quiz && !event.target.closest(".aoc-transport")) return;
    const button = event.target.closest("[data-act]");
    const area = event.target.closest(".aoc-board, .aoc-overview");
    // After a jump, Space is meant to play, and not to jump again.
    if (button?.matches("[data-act=stop], [data-act=go]")) this.focus();
    if (button) return this.act(button.dataset.act, Number(button.dataset.index));
    if (!area || area.closest(".aoc-aside")) return;
    const cell = this.spotOf(event, area).map(Math.round);
    if (this.film.touching && (event.shiftKey || !this.film.tip)) this.goToTouch(cell);
    else if (area.matches(".aoc-overview")) this.kernel?.clicked("overview", cell);
    else if (this.quiz.isOpen(this.step)) this.pickCell(cell);
    else if (this.film.tip && !this.film.quiz) this.kernel?.clicked("board", cell);
  }

  goToTouch(cell) {
    const steps = this.film.touching[cell];
    if (steps) this.goRound(steps);
    else this.part("tip").textContent = `No step was seen to touch (${cell.join(", ")}).`;
  }

  spotOf({ clientX, clientY }, area) {
    const toGrid = area.querySelector("svg").getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toGrid);
    return [y / this.film.unit, x / this.film.unit];
  }

  onPoint(event) {
    const area = event.target.closest(".aoc-aside .aoc-board");
    const [row, col] = area ? this.spotOf(event, area) : [];
    const pointed = this.film?.pointers.find(([y, x]) => Math.hypot(y - row, x - col) < 0.5);
    if (pointed === this.pointed) return;
    this.pointed = pointed;
    this.draw();
  }

  pickCell([row, col]) {
    const { choices, elsewhere } = this.quiz.questions[this.step];
    const index = choices.findIndex(({ cells }) => cells.some(([r, c]) => r === row && c === col));
    if (index >= 0) return this.act("pick", index);
    this.quiz.aside = elsewhere;
    this.draw();
  }

  // What a key does here, or undefined if it is not one of ours.
  actionFor({ key, target, repeat, ctrlKey, metaKey, altKey, shiftKey }) {
    const isDigit = /^\d$/.test(key); // Some keyboards need Shift for these.
    if (ctrlKey || metaKey || altKey || (shiftKey && !isDigit && key !== "N")) return;
    if (this.film.quiz && isDigit) {
      const index = this.quiz.questions[this.step]?.choices.findIndex((c) => c.key === key);
      return () => index >= 0 && !repeat && this.act("pick", index);
    }
    if (target === this.speed || !this.last) return;
    if (key.toLowerCase() === "n" && this.film.stops.length) return () => this.act("stop");
    const pressed = target.closest("[data-act]");
    const byDefault = { " ": "play", Enter: this.quiz.isOpen(this.step) ? "check" : "proceed" };
    if (key === " " || (key === "Enter" && (pressed || this.film.quiz))) {
      const { act = byDefault[key], index } = pressed?.dataset ?? {};
      return () => repeat || this.act(act, Number(index));
    }
    const [on, back] = [this.next, this.step - 1];
    const to = { ArrowRight: on, ArrowDown: on, ArrowLeft: back, ArrowUp: back, Home: 0, End: Infinity }[key];
    if (to !== undefined) return () => this.seek(to);
    const page = { PageDown: 1, PageUp: -1 }[key];
    if (page) return () => this.turn(page);
  }

  onAnyKey(event) {
    const { target, key } = event;
    const isInPanel = target.closest(".aoc-widget")?.contains(this.root);
    // After a click on a tick box or a button above the player, the arrows are still meant for it.
    const isOnControl = isInPanel && !this.onSlide && target.matches("button, [type=checkbox]");
    if (this.root.contains(target) || (isOnControl && key !== " " && key !== "Enter")) this.onKey(event);
    else this.onStrayKey(event);
    if (isInPanel) keepTypingFromJupyter(event);
  }

  onKey(event) {
    if (event.key === "Escape") this.root.closest(".jp-Cell")?.focus({ preventScroll: true });
    const action = this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  // A digit is meant for a quiz that is in view or was just run, though the focus has moved on.
  onStrayKey(event) {
    const isTyping = event.target.closest?.("input, textarea, select, [contenteditable=true], .aoc");
    if (!this.film?.quiz || isTyping || !/^\d$/.test(event.key) || !this.actionFor(event)) return;
    const { left, top, width, height } = this.part("choices").getBoundingClientRect();
    const spots = [0.1, 0.9].map((y) => document.elementFromPoint(left + width / 2, top + height * y));
    const wasJustRun = this.root.closest(".jp-Cell:has(+ .jp-mod-active), .jp-Cell.jp-mod-active");
    const isInFront = this.root.closest(".jp-Notebook")?.contains(event.target) ?? true;
    if (!(wasJustRun && isInFront) && !spots.some((spot) => this.root.contains(spot))) return;
    this.part("screen").scrollIntoView({ block: "nearest" });
    event.stopImmediatePropagation();
    this.focus();
    this.onKey(event);
  }
}
