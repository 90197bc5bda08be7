// Everyone, with filters and changes to many at once.

import { api, everything } from "../api.js";
import { ask, Button } from "../ui/dialog.js";
import { byName, Check, Select } from "../ui/form.js";
import { html, useEffect, useState } from "../ui/html.js";
import { Filter, Filters, List } from "../ui/list.js";
import { useLoad } from "../ui/load.js";
import { badge, can, count, named, Page, personLink, words } from "../ui/parts.js";
import { when } from "../ui/time.js";
import { enrol, maySendPhotos, statusOf } from "./person-form.js";

const STATUSES = named(
  "active",
  "suspended",
  "expired",
  "not_yet_valid",
  "awaiting_approval",
  "no_access",
);
const ORDERS = [
  ["", "Name, A to Z"],
  ["name_descending", "Name, Z to A"],
  ["newest", "Newest first"],
  ["oldest", "Oldest first"],
];
const ANY = ["", "Any"];

export function People({ params }) {
  const { q, kind, group, status, needs_photo } = params;
  const query = { q, kind, group, status, needs_photo };
  const total = useLoad(() => api("GET", "persons/count", { query }), Object.values(query)).data;
  const groups = useLoad(() => everything("groups")).data ?? [];
  const [chosen, setChosen] = useState([]);
  useEffect(() => setChosen([]), [JSON.stringify(params)]); // Only those in view can be changed.

  const toggle = (id) =>
    setChosen((ids) => (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]));
  const name = (person) =>
    html`<div class="named">
      ${
        can("hr") &&
        html`<input
          type="checkbox"
          aria-label="Select ${person.name}"
          checked=${chosen.includes(person.id)}
          onChange=${() => toggle(person.id)}
        />`
      }
      ${personLink(person)}
    </div>`;
  const bulk = (people) =>
    can("hr") &&
    people.length > 0 &&
    html`<${Bulk} people=${people} chosen=${chosen} setChosen=${setChosen} groups=${groups} />`;

  return html`<${Page}
    title="People"
    about=${total ? count(total.count, "person", "people") : "Counting…"}
    actions=${maySendPhotos() && html`<${Button} kind="primary" label="Enrol a person" action=${enrol} />`}
  >
    <${Filters}>
      <${Filter} name="q" label="Name or id" />
      <${Filter} name="group" label="Group" options=${[ANY, ...byName(groups)]} />
      <${Filter} name="status" label="Status" options=${[ANY, ...STATUSES]} />
      ${can("hr", "auditor") && html`<${Filter} name="kind" label="Kind" options=${[ANY, ...named("staff", "visitor", "subject")]} />`}
      <${Filter}
        name="needs_photo"
        label="Photo"
        options=${[ANY, ["true", "Needs one"], ["false", "Has one"]]}
      />
      <${Filter} name="order" label="Order" options=${ORDERS} />
    <//>
    <${List}
      path="persons"
      query=${{ ...query, order: params.order ?? "name" }}
      above=${bulk}
      empty=${Object.values(query).some(Boolean) ? "Nobody fits that search." : "Nobody is enrolled yet."}
      columns=${{
        Name: name,
        Id: (person) => person.external_id,
        Kind: (person) => words(person.kind),
        Groups: (person) => person.groups.join(", "),
        Status: (person) => badge(statusOf(person)),
        Until: (person) => when(person.valid_until),
      }}
    />
  <//>`;
}

function Bulk({ people, chosen, setChosen, groups }) {
  const ids = people.map(({ id }) => id);
  const person_ids = ids.filter((id) => chosen.includes(id));
  const all = person_ids.length === ids.length;
  const whom = count(person_ids.length, "person", "people");
  const group = html`<${Select} label="Group" name="group" options=${byName(groups)} />`;

  function change(label, title, changes, fields) {
    async function save(data) {
      const answer = await api("PATCH", "persons", { json: { person_ids, ...changes(data) } });
      setChosen([]);
      return `Changed ${count(answer.count, "person", "people")}.`;
    }
    return html`<${Button}
      label=${label}
      action=${() => ask({ title, verb: label, save }, fields)}
    />`;
  }

  return html`<div class="row bulk">
    <${Check}
      label=${person_ids.length ? `${whom} selected` : "Select this page"}
      checked=${all}
      onChange=${() => setChosen(all ? [] : ids)}
    />
    ${
      person_ids.length > 0 && [
        groups.length > 0 && [
          change(
            "Add to group",
            `Add ${whom} to a group`,
            (data) => ({ add_groups: data.getAll("group") }),
            group,
          ),
          change(
            "Remove from group",
            `Remove ${whom} from a group`,
            (data) => ({ remove_groups: data.getAll("group") }),
            group,
          ),
        ],
        can() &&
          people.some(({ id, kind }) => kind === "subject" && person_ids.includes(id)) &&
          change(
            "Make staff",
            "Make the selected subjects staff?",
            () => ({ subjects_become: "staff" }),
            html`<p>Doors will admit them, and recorders can no longer change them.</p>`,
          ),
        change(
          "Suspend",
          `Suspend ${whom}?`,
          () => ({ suspended: true }),
          html`<p>No door will admit them.</p>`,
        ),
        change(
          "Reinstate",
          `Reinstate ${whom}?`,
          () => ({ suspended: false }),
          html`<p>Their doors will admit them again. Subjects still open none.</p>`,
        ),
      ]
    }
  </div>`;
}
