// Reading from the server. After any change, all that is on the screen is read again.

import { Empty } from "./parts.js";
import { html, useEffect, useState } from "./html.js";

const changes = new EventTarget();

export const refresh = () => changes.dispatchEvent(new Event("change"));

/**
 * Gives `{ data }`, `{ error }`, or neither while it loads. What belongs to other `inputs` is never
 * given. With `seconds` it is read again that often, for as long as `until(data)` is false. With
 * `once` it is not read again even after a change.
 */
export function useLoad(load, inputs = [], { seconds, until, once } = {}) {
  const [state, setState] = useState({});
  useEffect(() => {
    let latest, timer;
    async function read() {
      clearTimeout(timer);
      const mine = (latest = load().then(
        (data) => ({ data }),
        (error) => ({ error }),
      ));
      const result = await mine;
      if (mine !== latest) return;
      setState({ ...result, inputs, retry: read });
      const ended = result.data && until?.(result.data);
      if (seconds && !ended) timer = setTimeout(read, seconds * 1000);
    }
    read();
    if (!once) changes.addEventListener("change", read);
    return () => {
      latest = null;
      clearTimeout(timer);
      changes.removeEventListener("change", read);
    };
  }, inputs);
  return state.inputs?.every((input, n) => input === inputs[n]) ? state : {};
}

/** Shows `children(data)`, or else that it is loading, or what went wrong. */
export function Load({ from, inputs, children, ...options }) {
  const { data, error, retry } = useLoad(from, inputs, options);
  if (!retry) return html`<p class="state loading">Loading…</p>`;
  if (error?.status === 404) return html`<${Empty}>This no longer exists.<//>`;
  if (!error) return children(data);
  return html`<p class="error" role="alert">
    ${error.message} <button type="button" onClick=${retry}>Try again</button>
  </p>`;
}
