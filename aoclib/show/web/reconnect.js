// anywidget 0.11 holds Python's messages until a widget's script has loaded, but gives up after
// two seconds, and then drops them all. Once the script runs, there is nothing to wait for.
async function reconnect(model) {
  const real = await model.widget_manager?.get_model(model.get("own_id"));
  const { _handle_comm_msg: hear } = real ? Object.getPrototypeOf(real.constructor.prototype) : {};
  if (hear) real.comm?.on_msg(hear.bind(real));
}

