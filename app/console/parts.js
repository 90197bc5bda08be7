// The pieces that the console's pages share.

import { api } from "./api.js";
import { button, field, form, h, input, show } from "./dom.js";

const TONES = {
  good: ["match", "live", "consistent", "active", "usable", "present"],
  bad: ["denied", "spoof", "suspect", "suspended", "revoked", "expired", "missing"],
};

export const toneOf = (word) => Object.keys(TONES).find((t) => TONES[t].includes(word)) ?? "warn";
export const words = (code) => code[0].toUpperCase() + code.slice(1).replace(/[._]/g, " ");
export const badge = (word) => h("span", { class: `badge ${toneOf(word)}` }, words(word));
export const percent = (share) => (share == null ? null : `${Math.round(100 * share)}%`);
export const when = (time, timeStyle = "short") =>
  time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle });

export const heading = (title, about, ...actions) =>
  h(
    "header",
    null,
    h("div", null, h("h1", { tabindex: -1 }, title), h("p", { class: "soft" }, about)),
    actions,
  );

export const card = (...children) => h("section", { class: "card stack" }, children);
export const actions = (...buttons) => h("div", { class: "row end" }, buttons);
export const empty = (text) => h("p", { class: "state" }, text);
export const hints = (list) =>
  list.length > 0 &&
  h(
    "ul",
    null,
    [...new Set(list)].map((hint) => h("li", null, hint)),
  );

/** A list of terms and values, less those that are null. */
export const facts = (pairs) =>
  h(
    "dl",
    null,
    Object.entries(pairs).map(
      ([term, value]) => value != null && [h("dt", null, term), h("dd", null, value)],
    ),
  );

export const choice = (name, options, chosen, attributes) =>
  h(
    "select",
    { name, ...attributes },
    Object.entries(options).map(([value, label]) =>
      h("option", { value, selected: value === chosen }, label),
    ),
  );

export const check = (label, name, checked, value) =>
  h("label", { class: "check" }, input(name, { type: "checkbox", checked, value }), label);

export const groupChecks = (legend, groups, chosen) =>
  groups.length > 0 &&
  h(
    "fieldset",
    null,
    h("legend", null, legend),
    groups.map(({ name }) => check(name, "groups", chosen?.includes(name), name)),
  );

export const nameField = (value) =>
  field("Name", input("name", { value, required: true, maxlength: 200 }));

/** Fill `place` with what `make` gives, showing that it is loading, or what went wrong. */
export async function load(place, make) {
  const turn = (place.turn = {}); // A slow, earlier answer must not replace a later one.
  show(place, h("p", { class: "state loading", role: "status" }, "Loading…"));
  const content = await make().catch((error) =>
    h(
      "p",
      { class: "error", role: "alert" },
      error.message,
      button("Try again", () => load(place, make)),
    ),
  );
  if (place.turn === turn) show(place, content);
}

/** A dialog round a form. It closes once `action` succeeds. */
export function ask(title, verb, action, ...fields) {
  const cancel = action && button("Cancel", () => dialog.close());
  const danger = /^(Erase|Delete|Revoke)/.test(verb);
  const entry = form(
    async (data) => {
      await action?.(data);
      dialog.close();
    },
    h("h2", null, title),
    ...fields,
    actions(cancel, h("button", { class: danger ? "danger" : "primary" }, verb)),
  );
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": title, onclose: () => dialog.remove() },
    entry,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const tell = (title, ...content) => ask(title, "Done", null, ...content);

/** For a click that needs the server before it can show anything. */
export const attempt = (action) => () =>
  action().catch((error) => tell("That did not work", h("p", { class: "error" }, error.message)));

export function removeButton(verb, name, consequence, path, done) {
  const remove = () => api("DELETE", path).then(done);
  const confirm = () => ask(`${verb} ${name}?`, verb, remove, h("p", null, consequence));
  return button(verb, confirm, { class: "danger", "aria-label": `${verb} ${name}` });
}

/** A table of a paged resource. `columns` maps each heading to a function of an item. */
export function listing(path, columns, nothing, query = () => ({})) {
  const place = h("div", { class: "stack" });
  const rows = h("tbody");
  const row = (item) =>
    h(
      "tr",
      { "data-id": item.id },
      Object.values(columns).map((cell) => h("td", null, cell(item))),
    );
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      Object.keys(columns).map((title) => h("th", { scope: "col" }, title)),
    ),
  );
  const table = h("div", { class: "card table" }, h("table", null, head, rows));
  const fetchPage = (cursor) => api("GET", path, { query: { ...query(), cursor, limit: 50 } });

  function more(cursor) {
    const next = attempt(async () => {
      const page = await fetchPage(cursor);
      if (!foot.isConnected) return;
      rows.append(...page.items.map(row));
      foot.replaceWith(more(page.next_cursor));
      place.querySelector(":scope > .row > button")?.focus({ preventScroll: true });
    });
    const foot = h("div", { class: "row" }, cursor && button("Show more", next));
    return foot;
  }

  let latest;
  return Object.assign(place, {
    reload: () =>
      load(place, async () => {
        const mine = (latest = fetchPage());
        const page = await mine;
        if (mine === latest) show(rows, page.items.map(row));
        return page.items.length ? [table, more(page.next_cursor)] : card(empty(nothing()));
      }),
    prependItem(item) {
      if (rows.querySelector(`[data-id="${item.id}"]`)) return;
      rows.prepend(row(item));
      if (!table.isConnected) show(place, table);
      if (rows.children.length > 1000) place.reload();
    },
  });
}

export function searchBox(label, onchange) {
  let timer;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(onchange, 200);
  };
  return input("q", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    maxlength: 200,
    oninput,
  });
}
