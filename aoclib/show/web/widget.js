// The player, or the slides, as a widget: this is all that talks to Python.

const NO_REPLY = "Python has not answered: it is busy, or has stopped. If it has, run the cells again.";

export default {
  render({ model, el }) {
    const timers = {};
    const later = (name, action, delay) => {
      clearTimeout(timers[name]);
      timers[name] = setTimeout(action, delay);
    };
    const isConnected = () => !el.closest(".jupyter-widgets-disconnected");
    const say = (text) => (shown.part("status").textContent = text);
    const wait = () => {
      later("working", () => say("Working…"), 200);
      later("silent", () => say(NO_REPLY), 4000);
    };
    const rest = () => {
      for (const name of ["working", "silent"]) clearTimeout(timers[name]);
      say("");
    };
    const ask = (message) => {
      if (!isConnected()) return say("Run the cells again to click.");
      wait();
      model.send(message);
    };
    let step, picks, film, completing, isReporting;
    const report = () => {
      if (!isConnected()) return;
      isReporting = true;
      model.set("step", step);
      model.set("picks", picks);
      isReporting = false;
      model.save_changes();
    };
    const kernel = {
      clicked(area, cell, slide) {
        if (step !== undefined) report();
        ask({ area, cell, slide });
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
      wantsRest() {
        if (completing !== film.edition) ask({ complete: (completing = film.edition) });
      },
    };
    const load = () => {
      const edition = film?.edition;
      film = JSON.parse(model.get("film"));
      shown.load(film, edition && film.edition === edition ? step : model.get("step"));
      // After a click only one step is sent, so that it shows at once. The rest follow in a lull.
      clearTimeout(timers.complete);
      if (film.frames?.includes(null)) later("complete", kernel.wantsRest, 400);
    };
    const shown = new (model.get("slides") ? Slides : Player)(el, { kernel });
    model.on("change:film", load);
    model.on("change:step", () => {
      // Our own report is no request to move: on a slow machine the player has gone on by now.
      if (isReporting) return;
      clearTimeout(timers.report);
      // A new film may come in the same message, and that is to be shown first.
      later("seek", () => model.get("step") !== step && shown.seek?.(model.get("step")), 0);
    });
    model.on("msg:custom", ({ busy }) => (busy ? wait() : rest()));
    load();
    // The button that was pressed for this player has gone, and would take the keys with it.
    const isAwaited = () => el.closest(".jp-mod-active.jp-Cell") && !document.activeElement.matches(":read-write");
    if (film.focus) later("focus", () => isAwaited() && shown.present(), 50);
    return () => {
      shown.close();
      Object.values(timers).forEach(clearTimeout);
    };
  },
};
