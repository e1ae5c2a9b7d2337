// Slides around one player. A clicker steps the slide's player, and then moves on.

const CLICKER = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

class Slides {
  constructor(root, { kernel } = {}) {
    this.root = root;
    root.classList.add("aoc", "aoc-slides", "mathjax_ignore");
    root.tabIndex = 0;
    root.innerHTML = `<div class="aoc-slide">
      <div class="aoc-heading"><h2></h2>
        <span class="aoc-slide-buttons">
          <button aria-label="Previous slide" data-by="-1">‹</button><span></span>
          <button aria-label="Next slide" data-by="1">›</button>
          <button class="aoc-present">Present</button>
        </span>
      </div>
      <div class="aoc-points"></div><div class="aoc-on-slide"></div></div>`;
    // Before the player is made, so that the slides hear of a key first.
    this.listening = new AbortController();
    const { signal } = this.listening;
    const onKey = (event) => root.contains(event.target) && this.onKey(event);
    addEventListener("keydown", onKey, { capture: true, signal });
    const clicks = kernel && { stepped() {}, clicked: (...at) => kernel.clicked(...at, this.number) };
    this.player = new Player(root.querySelector(".aoc-on-slide"), { kernel: clicks, onSlide: true });
    for (const button of root.querySelectorAll("[data-by]")) {
      button.onclick = () => this.show(this.number + Number(button.dataset.by), 1);
    }
    root.querySelector(".aoc-present").onclick = () => {
      root.focus({ preventScroll: true });
      root.requestFullscreen();
    };
  }

  close() {
    this.listening.abort();
    this.player.close();
  }

  part(name) {
    return this.player.part(name);
  }

  load({ slides, changed }, step) {
    this.slides = slides;
    if (this.number === undefined) this.show(0, 1);
    else if (changed === this.number) this.player.load(slides[changed].film, step);
  }

  visits() {
    const { visits } = this.slides[this.number];
    return visits?.map((step) => Math.min(step, this.player.last)) ?? this.player.visits();
  }

  show(number, by) {
    if (!this.slides[number]) return;
    const { heading, points, film } = this.slides[(this.number = number)];
    const hadFocus = this.root.contains(document.activeElement);
    this.root.querySelector("h2").textContent = heading;
    this.root.querySelector(".aoc-points").innerHTML = points;
    this.root.querySelector("[data-by] + span").textContent = `${number + 1} / ${this.slides.length}`;
    this.player.root.hidden = !film;
    this.player.pause();
    if (film) {
      this.player.load(film, 0);
      this.player.seek(this.visits().at(by > 0 ? 0 : -1));
    }
    if (hadFocus) this.root.focus({ preventScroll: true });
  }

  onKey(event) {
    const { key, target } = event;
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
    const isControls = target.matches("select") && !key.startsWith("Page");
    const by = isPlain && !isControls && !(key === " " && target.matches("button")) && CLICKER[key];
    const { film } = this.slides[this.number];
    if (by) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (!film || !this.player.turn(by, this.visits())) this.show(this.number + by, by);
      return;
    }
    // The player hears for itself of the keys that are pressed inside it.
    const isForPlayer = !target.matches(".aoc-heading button") && !this.player.root.contains(target);
    if (film && isForPlayer) this.player.onKey(event);
    // A clicker's other buttons send letters, which would edit the notebook behind the slides.
    if (document.fullscreenElement === this.root && isPlain) event.stopPropagation();
  }
}
