// The player, or the slides, as a widget: this is all that talks to Python.

const NO_REPLY = "Python has not answered: it is busy, or has stopped. If it has, run the cells again.";

// The newest animation is unpacked once, and from the moment that it comes, before it has a view.
let newest = {};
function animationOf(model) {
  const text = model.get("animation");
  if (text !== newest.text) newest = { text, animation: unpack(JSON.parse(text)) };
  return newest.animation;
}

export default {
  initialize({ model }) {
    animationOf(model);
  },
  async render({ model, el }) {
    reconnect(model);
    const timers = {};
    const later = (name, action, delay) => {
      clearTimeout(timers[name]);
      timers[name] = setTimeout(action, delay);
    };
    const isConnected = () => !el.closest(".jupyter-widgets-disconnected");
    const say = (text) => (shown.part("status").textContent = text);
    let step, picks, isReporting, isWaiting;
    const unsent = [];
    const wait = () => {
      isWaiting = true;
      later("working", () => say("Working…"), 200);
      later("silent", () => say(NO_REPLY), 4000);
    };
    const rest = () => {
      isWaiting = false;
      for (const name of ["working", "silent"]) clearTimeout(timers[name]);
      say("");
      sendNext();
    };
    const sendNext = () => {
      if (isWaiting || !unsent.length) return;
      wait();
      model.send(unsent.shift());
    };
    const report = () => {
      if (!isConnected()) return;
      isReporting = true;
      model.set("step", step);
      model.set("picks", picks);
      isReporting = false;
      model.save_changes();
    };
    const kernel = {
      // One message at a time. What a stroke covers while Python is at work goes in the next.
      ask(message) {
        if (!isConnected()) return say("Run the cells again to click.");
        clearTimeout(timers.report);
        if (step !== undefined && message.begins !== false) report();
        const stroke = message.begins === false && unsent.at(-1);
        if (stroke) Object.assign(stroke, { stroke: [...stroke.stroke, ...message.stroke], goesOn: message.goesOn });
        else unsent.push(message);
        sendNext();
      },
      // Python hears of the step a little later, so that stepping never waits for it.
      stepped(to, markedPicks) {
        [step, picks] = [to, markedPicks];
        const isKnown = JSON.stringify([step, picks]) === JSON.stringify([model.get("step"), model.get("picks")]);
        if (isKnown) clearTimeout(timers.report);
        else later("report", report, 150);
      },
      restarted() {
        if (isConnected()) model.send({ restart: true });
      },
    };
    const shown = new (model.get("slides") ? Slides : Player)(el, { kernel });
    let animation, loading;
    const load = async () => {
      const wanted = animationOf(model);
      animation = await wanted;
      if (wanted === animationOf(model)) shown.load(animation, model.get("step"));
    };
    model.on("change:animation", () => (loading = load()));
    model.on("change:step", () => {
      // Our own report is no request to move: on a slow machine the player has gone on by now.
      if (isReporting) return;
      clearTimeout(timers.report);
      // A new animation may come in the same message, and that is to be shown first.
      later("seek", () => loading.then(() => model.get("step") !== step && shown.seek?.(model.get("step"))), 0);
    });
    model.on("msg:custom", ({ busy }) => (busy ? wait() : rest()));
    await (loading = load());
    // The button that was pressed for this player has gone, and would take the keys with it.
    const isAwaited = () => el.closest(".jp-mod-active.jp-Cell") && !document.activeElement.matches(":read-write");
    if (animation.focus) later("focus", () => isAwaited() && shown.present(), 50);
    return () => {
      shown.close();
      Object.values(timers).forEach(clearTimeout);
    };
  },
};
