// A person's fields, for enrolling, inviting and editing, and what this key may do to whom.

import { api, everything, readOwnKey, session } from "../api.js";
import { ask } from "../ui/dialog.js";
import { fieldError } from "../ui/errors.js";
import {
  byName,
  Check,
  Checks,
  Field,
  Name,
  saveChanges,
  Select,
  TimeField,
  timeIn,
} from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { can } from "../ui/parts.js";
import { PhotoField } from "../ui/picker.js";
import { isPast } from "../ui/time.js";

const KINDS = [
  ["staff", "Staff"],
  ["visitor", "Visitor: erased when the visit ends"],
];
const SUBJECT = ["subject", "Subject: recognised, but opens no door"];

/** Only an admin changes whether someone is a subject. */
function kindsFor({ id, kind }) {
  if (id && can()) return [...KINDS, SUBJECT];
  return kind === "subject" ? [SUBJECT] : KINDS;
}

export const statusOf = ({ status, needs_photo }) =>
  status === "active" && needs_photo ? "needs_photo" : status;

export const mayChange = ({ suspended, groups }) =>
  can("hr") ||
  (can("desk") && !suspended && groups.every((name) => session.me.groups.includes(name)));

/** A desk that must use the challenge enrols only by a check-in. */
export const maySendPhotos = () => can("hr", "desk") && session.me.liveness !== "challenge";

export async function grantableGroups() {
  if (can("hr")) return byName(await everything("groups"));
  await readOwnKey();
  return session.me.groups.map((name) => [name, name]);
}

export function PersonFields({ person, groups, nameOptional }) {
  const [kind, setKind] = useState(can("hr") ? person.kind : "visitor");
  // The end of a visit is no end for a job, nor the other way round.
  const end = kind === person.kind ? person.valid_until : null;
  return html`
    <div class="pair">
      <${Name} initial=${person.name} required=${!nameOptional || kind === "staff"} />
      <${Field}
        label="Your id for them"
        name="external_id"
        initial=${person.external_id}
        maxlength="200"
      />
    </div>
    ${can("hr") && html`<${Select} label="Kind" name="kind" options=${kindsFor(person)} initial=${kind} onChange=${({ target }) => setKind(target.value)} />`}
    <div class="pair">
      <${TimeField}
        label="Valid from"
        name="valid_from"
        initial=${person.valid_from}
        help="In ${session.site.time_zone} time."
      />
      <${TimeField}
        key=${kind}
        label="Valid until"
        name="valid_until"
        initial=${end}
        help=${kind === "visitor" ? "If empty, for 12 hours." : "If empty, with no end."}
      />
    </div>
    <${Checks} label="Groups" name="groups" options=${groups} initial=${person.groups} />
  `;
}

export function typedPerson(data, person = {}) {
  const kind = data.get("kind") ?? "visitor";
  const valid_until = timeIn(data, "valid_until", person.valid_until);
  if (kind === "visitor" && isPast(valid_until) && valid_until !== person.valid_until) {
    throw fieldError(
      "valid_until",
      "This time has passed, so the visitor would be erased at once.",
    );
  }
  return {
    name: data.get("name"),
    external_id: data.get("external_id").trim() || null,
    kind,
    groups: data.getAll("groups"),
    valid_from: timeIn(data, "valid_from", person.valid_from),
    valid_until,
  };
}

const photoField = () =>
  html`<${PhotoField} label="Photo" help="Drop a clear photo of their face here." />`;

function photoIn(data) {
  if (!data.has("image")) throw fieldError("image", "Choose or take a photo first.");
  return { image: data.get("image") };
}

export async function enrol() {
  async function save(data) {
    const { person } = await api("POST", "enrol", {
      form: { ...typedPerson(data), ...photoIn(data) },
    });
    return `${person.name} is enrolled.`;
  }
  const fields = html`<${PersonFields}
    person=${{ kind: "staff" }}
    groups=${await grantableGroups()}
  />`;
  ask({ title: "Enrol a person", verb: "Enrol", save }, [fields, photoField()]);
}

export async function editPerson({ id }) {
  const [person, groups] = await Promise.all([api("GET", `persons/${id}`), grantableGroups()]);
  const save = (data) =>
    saveChanges(`persons/${id}`, person, {
      ...typedPerson(data, person),
      suspended: data.has("suspended"),
    });
  ask(
    { title: `Edit ${person.name}`, verb: "Save", save, done: "The changes are saved." },
    html`<${PersonFields} person=${person} groups=${groups} />
      <${Check} label="Suspended" name="suspended" initial=${person.suspended} />`,
  );
}

export function addPhoto({ id, name }) {
  const save = (data) => api("POST", `persons/${id}/faces`, { form: photoIn(data) });
  ask(
    { title: `Add a photo of ${name}`, verb: "Add", save, done: "The face is added." },
    photoField(),
  );
}
