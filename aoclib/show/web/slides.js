// Slides around one player. A clicker steps the slide's player, and then moves on.

const CLICKER = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
// Parts of the screen's width.
const LOW = 1 / 4;
const LARGE_CELL = 1 / 20;
const LEAST_CELL = 40; // In pixels. Under this, the names in a tree are under 16.
const SLIDE_KEYS = "PageDown, → or Space goes on, and PageUp or ← goes back. Hold PageDown to skip a slide.";

class Slides {
  constructor(root, { kernel } = {}) {
    this.root = root;
    root.classList.add("aoc", "aoc-slides", "mathjax_ignore");
    root.tabIndex = 0;
    root.innerHTML = `<div class="aoc-slide">
      <div class="aoc-heading"><h2></h2>
        <span class="aoc-slide-buttons">
          <button aria-label="Previous slide" data-by="-1">‹</button><span class="aoc-number"></span>
          <button aria-label="Next slide" data-by="1">›</button>
          <button class="aoc-asks-help" aria-label="Rules and keys">?</button>
          <button class="aoc-resume" title="Fill the screen, and go on from here">Resume</button>
          <button class="aoc-present" title="Fill the screen, and start from the beginning">Present</button>
        </span>
        <div class="aoc-help" hidden></div>
      </div>
      <div class="aoc-points"></div><div class="aoc-on-slide"></div>
      <div class="aoc-keys">${SLIDE_KEYS}</div></div>`;
    // Before the player is made, so that the slides hear of a key first.
    this.listening = new AbortController();
    const { signal } = this.listening;
    const onKey = (event) => this.slides && root.contains(event.target) && this.onKey(event);
    addEventListener("keydown", onKey, { capture: true, signal });
    const clicks = kernel && { stepped() {}, ask: (message) => kernel.ask({ ...message, slide: this.number }) };
    this.player = new Player(this.part("on-slide"), { kernel: clicks, onSlide: true });
    addEventListener("resize", () => this.fitCode(), { signal });
    root.addEventListener("fullscreenchange", () => this.fitCode(), { signal });
    for (const button of root.querySelectorAll("[data-by]")) {
      button.onclick = () => this.show(this.number + Number(button.dataset.by), 1);
    }
    this.part("asks-help").onclick = () => this.part("help").toggleAttribute("hidden");
    this.part("resume").onclick = () => this.fillTheScreen();
    this.part("present").onclick = () => {
      // Forget the answers of a rehearsal, and its clicks.
      this.player.answers = {};
      kernel?.restarted();
      this.show(0, 1);
      this.fillTheScreen();
    };
  }

  close() {
    this.listening.abort();
    this.player.close();
  }

  part(name) {
    return this.root.querySelector(`.aoc-${name}`);
  }

  load({ slides, changed }, step) {
    this.slides = slides;
    if (this.number === undefined) this.show(0, 1);
    else if (changed === this.number) this.player.load(slides[changed].animation, step);
  }

  fillTheScreen() {
    this.root.focus({ preventScroll: true });
    this.root.requestFullscreen();
  }

  show(number, by) {
    if (!this.slides[number]) return;
    const { heading, points, codeSize, rules, animation } = this.slides[(this.number = number)];
    const hadFocus = this.root.contains(document.activeElement);
    this.root.querySelector("h2").innerHTML = heading;
    this.part("points").innerHTML = points;
    this.part("points").style.setProperty("--code-lines", codeSize[0]);
    this.part("points").style.setProperty("--code-columns", codeSize[1]);
    this.part("number").textContent = `${number + 1} / ${this.slides.length}`;
    this.part("help").innerHTML = `${rules}<p>${SLIDE_KEYS}</p>`;
    this.part("help").hidden = true;
    this.part("keys").hidden = number > 0;
    this.part("resume").hidden = number === 0 && !animation;
    this.player.root.hidden = !animation;
    this.player.pause();
    if (animation) {
      this.player.load(animation, 0);
      this.player.seek(this.player.visits().at(by > 0 ? 0 : -1));
    }
    this.fitCode();
    if (hadFocus) this.root.focus({ preventScroll: true });
  }

  // Code is never made smaller. Where it would squeeze the picture, or not fit, it is left out.
  fitCode() {
    const slide = this.part("slide");
    const { code, animation } = this.slides?.[this.number] ?? {};
    if (!animation) return;
    slide.classList.toggle("aoc-no-code", !code);
    this.player.fit();
    const fillsTheScreen = this.root.matches(":fullscreen, .aoc-page .aoc-slides");
    if (fillsTheScreen && (slide.offsetHeight > innerHeight || this.isSqueezed())) {
      slide.classList.add("aoc-no-code");
      this.player.fit();
    }
  }

  // Would the picture be any easier to read if it had more of the width?
  isSqueezed() {
    const board = this.part("board");
    const { cell, height } = board.placement;
    const fillsItsWidth = height + 2 * cell < board.clientHeight;
    const isLow = height < innerWidth * LOW && cell < innerWidth * LARGE_CELL;
    return fillsItsWidth && (isLow || (board.closest(".aoc-aside") && cell < LEAST_CELL));
  }

  onKey(event) {
    const { key, target } = event;
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
    const isControls = target.matches("select") && MENU_KEYS.includes(key);
    const by = isPlain && !isControls && !(key === " " && target.matches("button")) && CLICKER[key];
    if (by) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.repeat && key.startsWith("Page")) this.skip(by);
      else this.turn(by);
      return;
    }
    // The player hears for itself of the keys that are pressed inside it.
    const isForPlayer = !target.matches(".aoc-heading button") && !this.player.root.contains(target);
    if (this.slides[this.number].animation && isForPlayer) this.player.onKey(event);
    // A clicker's other buttons send letters, which would edit the notebook behind the slides.
    if (document.fullscreenElement === this.root && isPlain) event.stopPropagation();
  }

  turn(by) {
    this.pressedOn = this.number;
    this.part("help").hidden = true;
    if (!this.slides[this.number].animation || !this.player.turn(by)) this.show(this.number + by, by);
  }

  // However long a key is held, it leaves only the slide on which it was pressed.
  skip(by) {
    if (this.number === this.pressedOn) this.show(this.number + by, by);
  }
}
