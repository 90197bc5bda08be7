import { download, events, request } from "../api.js";
import { button, field, h, show } from "../dom.js";
import { attempt, badge, choice, heading, listing, when, words } from "../parts.js";

const RETRY_MS = 2000;
const REFUSALS = ["access.denied", "access.unknown", "access.spoof"];
const VIEWS = { all: "Everything", granted: "Admitted", refused: "Refused" };
const TYPES = { granted: "access.granted", refused: REFUSALS };

export default function logPage(leaving) {
  const view = choice("view", VIEWS, "all", { onchange: follow });
  const query = () => ({ type: TYPES[view.value] });
  const state = h("span", { role: "status" });
  const list = listing(
    "events",
    {
      Time: (event) => when(event.time, "medium"),
      Event: (event) => words(event.type),
      Decision: (event) => event.decision && badge(event.decision),
      Person: (event) => event.person?.name,
      Key: (event) => event.key?.name ?? h("span", { class: "soft" }, "The box itself"),
      Details: (event) => event.details.map(words).join(", "),
    },
    () => "Nothing of this kind has happened yet.",
    query,
  );

  let following;
  leaving.onabort = () => following.abort();

  // The feed opens before the list is read, so that no event falls between the two.
  async function follow() {
    following?.abort();
    const { signal } = (following = new AbortController());
    while (!signal.aborted) {
      const feed = await request("GET", "events/stream", { query: query(), signal }).catch(
        () => null,
      );
      if (signal.aborted) return;
      if (feed || !list.hasChildNodes()) await list.reload();
      try {
        show(state, badge(feed ? "live" : "reconnecting"));
        if (feed) for await (const event of events(feed)) list.prependItem(event);
      } catch {
        // The connection broke, and the loop makes another.
      }
      if (!signal.aborted) show(state, badge("reconnecting"));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  follow();
  const exporting = button(
    "Export CSV",
    attempt(() => download("events/export", query(), "events.csv")),
  );
  return [
    heading("Access log", "Decisions and changes, as they happen.", state, exporting),
    h("div", { class: "row" }, field("Show", view)),
    list,
  ];
}
