// Plays an animation made by animation.py, in a notebook or in an exported page. It knows no puzzle.

const icon = (path) => `<svg aria-hidden="true" viewBox="0 0 12 12"><path d="${path}"/></svg>`;
const PLAY = icon("M3 1l8 5-8 5z");
const PAUSE = icon("M2 1h3v10H2zM7 1h3v10H7z");
const WHOLE_PLAY = 10; // Seconds, unless a speed is chosen.
const FRAME_RATE = 60; // Up to this many steps a second, none is left out, however slow the machine.
const ANIMATED_RATE = 5;
const MENU_KEYS = ["ArrowUp", "ArrowDown", "Enter"]; // The speed menu keeps only these.
const LAYOUT = `
  <div class="aoc-screen" tabindex="0" role="group"
       aria-label="Player. The arrow keys step, Home and End jump, and Space plays.">
    <div class="aoc-transport">
      <button data-act="back" aria-label="Step back">${icon("M2 2h2v8H2zM10 2L4 6l6 4z")}</button>
      <button data-act="play" aria-label="Play" class="aoc-play">${PLAY}</button>
      <button data-act="next" aria-label="Step forward">${icon("M8 2h2v8H8zM2 2l6 4-6 4z")}</button>
      <button data-act="ring" class="aoc-ring" aria-keyshortcuts="r">Next ring <kbd>R</kbd></button>
      <div class="aoc-track"><input type="range" aria-label="Step" min="0"><div class="aoc-ticks"></div></div>
      <button data-act="stop" class="aoc-stop" aria-keyshortcuts="n">Next stop <kbd>N</kbd></button>
      <span class="aoc-position"></span>
      <select aria-label="Speed">
        <option value="">All in ${WHOLE_PLAY} s</option>
        ${[1, 2, 5, 20, 60, 600].map((n) => `<option value="${n}">${n} / s</option>`).join("")}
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
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    this.slider.onpointerdown = () => this.pause();
    root.onclick = (event) => this.onClick(event);
    this.pointer = new Pointer(this);
    const { signal } = this.listening;
    // On the window, because Notebook 7 takes its shortcuts before any element hears of them.
    addEventListener("keydown", (event) => this.onAnyKey(event), { capture: true, signal });
    addEventListener("resize", () => this.fit(), { signal });
    addEventListener("storage", () => this.quiz?.answers.catchUp() && this.go(this.step), { signal });
    this.watcher = new ResizeObserver(() => root.offsetWidth !== this.width && this.fit());
    this.watcher.observe(root);
    // A canvas does not follow the style sheet by itself.
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.restyle(), { signal });
    this.themeWatcher = new MutationObserver(() => this.restyle());
    this.themeWatcher.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  }

  close() {
    this.pause();
    this.listening.abort();
    this.watcher.disconnect();
    this.themeWatcher.disconnect();
  }

  part(name) {
    return this.root.querySelector(`.aoc-${name}`);
  }

  get last() {
    return this.animation.length - 1;
  }

  load(animation, step) {
    this.pause();
    const isNewShell = animation.shell !== this.animation?.shell;
    if (isNewShell) {
      this.part("shell").innerHTML = animation.shell;
      this.stages = [...this.root.querySelectorAll(".aoc-stage")].map((element) => new Stage(element));
      this.pointer.target = this.pointer.stroke = undefined;
    }
    this.stages.forEach((stage, index) => stage.load(animation.stages[index], animation.drawing));
    const answers = (this.answers[animation.quiz] ??= new KeptAnswers(this.onSlide ? undefined : animation.quiz));
    answers.catchUp();
    this.animation = animation;
    if (!this.pointer.target?.spot) this.pointer.target = undefined; // A chip's entry has gone.
    this.quiz = new Quiz(animation.questions, answers);
    this.slider.max = this.last;
    this.part("ring").hidden = !animation.rings.length;
    this.part("transport").hidden = !this.last;
    this.part("stop").hidden = !animation.stops.length;
    this.part("ticks").innerHTML = animation.stops.map((stop) => tick(stop, this.last)).join("");
    const touchTip = `${animation.tip ? "Shift-click" : "Click"} a cell to go to the next step that touches it.`;
    this.tip = animation.touching && !this.onSlide ? `${animation.tip} ${touchTip}`.trim() : animation.tip;
    this.root.classList.toggle("aoc-clickable", Boolean(this.tip || animation.quiz));
    this.root.classList.toggle("aoc-paintable", Boolean(animation.handles?.length));
    this.go(animation.quiz && !step && !this.onSlide ? this.lastAllowed() : step);
    this.texts = undefined;
    if (!this.pointer.stroke) this.fit(); // Nothing may move under a pointer that is painting.
  }

  fit() {
    this.width = this.root.offsetWidth;
    if (!this.width || !this.animation) return;
    this.part("position").style.width = `${2 * NUMBER.format(this.last).length + 7}ch`;
    reserveHeights((this.texts ??= this.longestTexts()));
    for (const stage of this.stages) stage.pictures.forEach((picture) => picture.fit());
    this.drawPictures();
  }

  restyle() {
    if (!this.animation) return;
    for (const stage of this.stages) stage.pictures.forEach((picture) => picture.restyle());
    this.drawPictures();
  }

  longestTexts() {
    // A slide keeps no room for a step that the clicker leaves out.
    const steps = this.animation.visits ?? [...sampledSteps(this.animation.length), ...this.animation.stops];
    const texts = new Map([[this.part("legend"), longest(steps.map((step) => textAt(this.animation.legend, step)))]]);
    for (const stage of this.stages) {
      stage.slots.forEach((slot, index) => {
        const { codes } = stage.timeline.slots[index];
        // Besides those, one step for each template of a text.
        const examples = codes && !this.animation.visits ? firstOfEach(codes) : [];
        texts.set(slot, longest([...steps, ...examples].map((step) => stage.markup(index, stage.ownStep(step)))));
      });
    }
    const answered = { picks: [], state: "wrong" };
    const asked = this.quiz.steps.filter((step) => this.animation.visits?.includes(step) ?? true);
    if (asked.length) texts.set(this.part("quiz"), longest(asked.map((step) => this.quiz.markup(step, answered))));
    return texts;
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
    // The magnifier goes back to the current place, until the pointer moves again.
    this.pointer.target = undefined;
    this.go(to);
  }

  draw() {
    const { step, quiz } = this;
    this.slider.value = step;
    this.part("tip").textContent = this.tip;
    this.animation.stops.forEach((stop, k) => this.part("ticks").children[k].classList.toggle("aoc-here", stop === step));
    this.part("position").textContent = `step ${NUMBER.format(step)} / ${NUMBER.format(this.last)}`;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const isAnimated = !isCalm && (!this.playing || this.rate <= ANIMATED_RATE);
    for (const stage of this.stages) stage.drawWords(step, isAnimated);
    fill(this.part("legend"), textAt(this.animation.legend, step));
    if (this.animation.quiz) {
      const hadFocus = this.part("quiz").contains(document.activeElement);
      fill(this.part("quiz"), quiz.markup(step));
      if (hadFocus && !this.root.contains(document.activeElement)) this.focus();
    }
    this.drawPictures();
  }

  drawPictures() {
    const { stage: source, spot, entry } = this.pointer.target ?? {};
    const entries = spot ? source.entriesAt(spot) : [entry];
    // A tree is a second picture of the search before it, with the same entries.
    const searchOf = (stage) => this.stages.indexOf(stage) - stage.timeline.repeatsSearch;
    for (const stage of this.stages) {
      const lit = source && searchOf(stage) === searchOf(source) ? entries : [];
      const isOnThisMap = stage === source && spot && stage.timeline.isMap;
      const links = stage.layer("pointed-trail");
      const trail = links && lit.length && !isOnThisMap ? chainFrom(lit[0], links) : [];
      const cell = isOnThisMap ? spot : lit.length ? stage.cellOf(lit[0]) : undefined;
      const pointed = this.pointer.stroke ? [] : lit;
      stage.drawPictures({ ...this.quiz.marks(this.step), pointed, "pointed-trail": trail }, cell);
      stage.lightChips(pointed);
    }
  }

  focus() {
    this.part("screen").focus({ preventScroll: true });
  }

  present() {
    this.focus();
    this.part("screen").scrollIntoView({ block: "nearest" });
  }

  pause() {
    this.playing = cancelAnimationFrame(this.playing);
    Object.assign(this.part("play"), { innerHTML: PLAY, ariaLabel: "Play" });
  }

  // In steps a second.
  get rate() {
    return Number(this.speed.value) || Math.max(1, this.last / WHOLE_PLAY);
  }

  play() {
    Object.assign(this.part("play"), { innerHTML: PAUSE, ariaLabel: "Pause" });
    if (this.step === this.last) this.go(0);
    let before, due = this.step ? 1 : 0.5;
    const advance = (now) => {
      // A tab gets no frames while it is hidden, and that time does not count.
      due += (Math.min(now - (before ?? now), 250) / 1000) * this.rate;
      before = now;
      const steps = this.rate > FRAME_RATE ? Math.floor(due) : Number(due >= 1);
      due %= 1;
      this.playing = requestAnimationFrame(advance);
      if (steps) this.go(this.step + steps);
      if (steps && this.step >= this.lastAllowed()) this.pause();
    };
    this.playing = requestAnimationFrame(advance);
  }

  // The next of `steps` after this one, going round to the first.
  goRound(steps) {
    this.seek(steps.find((step) => step > this.step) ?? steps[0]);
  }

  // The steps that a clicker visits.
  visits() {
    if (this.animation.visits) return this.animation.visits;
    return this.animation.quiz ? [...this.quiz.steps, this.last] : [...Array(this.animation.length).keys()];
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
      const to = by > 0 ? visits.find((s) => s > step) : visits.findLast((s) => s < step);
      if (to === undefined) return false;
      this.seek(to);
    }
    return true;
  }

  act(name, index) {
    const { step, quiz } = this;
    quiz.answers.catchUp(); // A tab that was asleep has not heard of the latest.
    const isOpen = quiz.isOpen(step);
    const actions = {
      back: () => this.seek(step - 1),
      next: () => this.seek(step + 1),
      ring: () => this.seek(this.animation.rings.find((ring) => ring > step) ?? this.last),
      ringBack: () => this.seek(this.animation.rings.findLast((ring) => ring < step) ?? 0),
      play: () => (this.playing ? this.pause() : this.play()),
      stop: () => this.goRound(this.animation.stops),
      go: () => this.seek(index),
      pick: () => isOpen && quiz.pick(step, index),
      check: () => isOpen && quiz.check(step),
      reveal: () => isOpen && quiz.reveal(step),
      hide: () => quiz.hide(step),
      proceed: () => this.seek(quiz.steps.find((s) => s > step && quiz.isOpen(s)) ?? this.last),
      restart: () => {
        quiz.answers.byQuestion = {};
        this.seek(quiz.steps[0]);
      },
    };
    actions[name]();
    this.draw();
    this.kernel?.stepped(this.step, quiz.markedPicks(this.step));
    quiz.answers.save();
  }

  onClick(event) {
    // The second click of a double click would land on whatever the first one put there.
    if (event.detail > 1 && this.animation.quiz && !event.target.closest(".aoc-transport")) return;
    const button = event.target.closest("[data-act]");
    // After a jump, Space is meant to play, and not to jump again.
    if (button?.matches("[data-act=stop], [data-act=go], [data-act=ring]")) this.focus();
    if (button) return this.act(button.dataset.act, Number(button.dataset.index));
    const stage = this.pointer.mapUnder(event);
    if (!stage) return;
    const cell = stage.map.spotOf(event).map(Math.round);
    if (this.animation.touching && (event.shiftKey || !this.animation.tip)) this.goToTouch(cell);
    else if (this.quiz.isOpen(this.step)) this.pickCell(cell);
    else if (this.animation.tip && !this.animation.quiz && !this.animation.handles?.length) this.kernel?.ask({ cell });
  }

  goToTouch(cell) {
    const steps = this.animation.touching[cell];
    if (steps) this.goRound(steps);
    else this.part("tip").textContent = `No step was seen to touch (${cell.join(", ")}).`;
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
    if (!this.animation || ctrlKey || metaKey || altKey || (shiftKey && !isDigit && !"NR".includes(key))) return;
    if (this.animation.quiz && isDigit) {
      const index = this.quiz.questions[this.step]?.choices.findIndex((c) => c.key === key);
      return () => index >= 0 && !repeat && this.act("pick", index);
    }
    if (!this.last || (target === this.speed && MENU_KEYS.includes(key))) return;
    if (key.toLowerCase() === "n" && this.animation.stops.length) return () => this.act("stop");
    if (key.toLowerCase() === "r" && this.animation.rings.length) return () => this.act(shiftKey ? "ringBack" : "ring");
    const pressed = target.closest("[data-act]");
    const byDefault = { " ": "play", Enter: this.quiz.isOpen(this.step) ? "check" : "proceed" };
    if (key === " " || (key === "Enter" && (pressed || this.animation.quiz))) {
      const { act = byDefault[key], index } = pressed?.dataset ?? {};
      return () => repeat || this.act(act, Number(index));
    }
    const [on, back] = [this.step + 1, this.step - 1];
    const to = { ArrowRight: on, ArrowDown: on, ArrowLeft: back, ArrowUp: back, Home: 0, End: Infinity }[key];
    if (to !== undefined) return () => this.seek(to);
    const page = { PageDown: 1, PageUp: -1 }[key];
    if (page) return () => this.turn(page);
  }

  onAnyKey(event) {
    const { target, key } = event;
    const isInPanel = target.closest(".aoc-widget")?.contains(this.root);
    // After a click on a tick box or a button above the player, most keys are still meant for it.
    const isOnControl = isInPanel && !this.onSlide && target.matches("button, [type=checkbox]");
    const isTheControlsOwn = key === " " || (key === "Enter" && target.matches("button"));
    if (this.root.contains(target) || (isOnControl && !isTheControlsOwn)) this.onKey(event);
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
    if (!this.animation?.quiz || isTyping || !/^\d$/.test(event.key) || !this.actionFor(event)) return;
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
