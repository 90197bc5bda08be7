// Keys for people and programs. A door's key is managed with its door.

import { api, everything, session } from "../api.js";
import { ask, Button, Confirm, tell } from "../ui/dialog.js";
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
import { List } from "../ui/list.js";
import { badge, can, Page } from "../ui/parts.js";
import { isPast, when } from "../ui/time.js";

const ROLES = [
  ["desk", "Desk: checks visitors in"],
  ["hr", "HR: manages people and groups"],
  ["auditor", "Auditor: reads, and changes nothing"],
  ["recorder", "Recorder: for Double Take, Viseron and CompreFace's clients"],
  ["monitor", "Monitor: reads metrics"],
  ["door", "Door: for an app of your own"],
  ["admin", "Admin: everything"],
];
const DESK_LEVELS = [
  ["off", "May enrol from any photo"],
  ["passive", "Photos must pass as live"],
  ["challenge", "Only by a check-in"],
];

export const Keys = () =>
  html`<${Page}
    title="Keys"
    about="Give each person and program their own, so that one can be revoked alone."
    actions=${can() && html`<${Button} kind="primary" label="Create a key" action=${create} />`}
  >
    <${List}
      path="keys"
      empty="There are no keys."
      actions=${can() && actions}
      columns=${{
        Name: (key) => (key.id === session.me.id ? `${key.name} (you)` : key.name),
        Role: (key) => ROLES.find(([role]) => role === key.role)[1].split(":")[0],
        Groups: (key) =>
          key.groups ? key.groups.join(", ") || "None" : key.role === "door" && "Everyone",
        Status: (key) =>
          badge(key.revoked_at ? "revoked" : isPast(key.expires_at) ? "expired" : "active"),
        Expires: (key) => when(key.expires_at),
      }}
    />
  <//>`;

const actions = (key) =>
  !key.revoked_at &&
  html`<${Button} label="Edit" subject=${key.name} action=${() => edit(key)} />
    <${Confirm}
      label="Revoke"
      subject=${key.name}
      save=${() => api("DELETE", `keys/${key.id}`)}
      done="${key.name} is revoked."
    >
      It stops working at once, and for
      good.${key.id === session.me.id && " You are signed in with it."}
    <//>`;

function KeyFields({ shown, groups }) {
  const [role, setRole] = useState(shown.role);
  return html`
    <${Name} initial=${shown.name} />
    ${!shown.id && html`<${Select} label="Role" name="role" options=${ROLES} onChange=${({ target }) => setRole(target.value)} />`}
    ${role === "door" && html`<p class="soft">Whom it admits, and when, is set under Doors.</p>`}
    ${role === "recorder" && html`<${Check} label="May also name staff and visitors" name="recognize_everyone" initial=${shown.recognize_everyone} />`}
    ${
      role === "desk" &&
      html`<${Checks}
          label="Groups that it may grant"
          name="groups"
          options=${byName(groups)}
          initial=${shown.groups}
        />
        <${Select}
          label="Liveness"
          name="liveness"
          options=${DESK_LEVELS}
          initial=${shown.liveness}
        />`
    }
    <div class="pair">
      <${TimeField}
        label="Expires"
        name="expires_at"
        initial=${shown.expires_at}
        help="If empty, never."
      />
      ${role !== "admin" && html`<${Field} key=${role} label="Requests a minute" name="rate_limit" type="number" min="1" required initial=${shown.rate_limit ?? (role === "recorder" ? 6000 : 600)} />`}
    </div>
  `;
}

const keyFields = async (shown) =>
  html`<${KeyFields} shown=${shown} groups=${await everything("groups")} />`;

function typed(data, role, shown = {}) {
  const liveness = data.get("liveness");
  return {
    name: data.get("name"),
    expires_at: timeIn(data, "expires_at", shown.expires_at),
    ...(role === "desk" && { groups: data.getAll("groups") }),
    ...(role === "desk" && (liveness !== "off" || shown.liveness) && { liveness }),
    ...(role === "recorder" && { recognize_everyone: data.has("recognize_everyone") }),
    ...(role !== "admin" && { rate_limit: Number(data.get("rate_limit")) }),
  };
}

export const showSecret = (title, secret) =>
  tell(
    title,
    html`<p>Copy it now. It is shown only this once.</p>
      <code tabindex="0">${secret}</code>`,
  );

async function create() {
  async function save(data) {
    const role = data.get("role");
    const key = await api("POST", "keys", { json: { role, ...typed(data, role) } });
    showSecret(`The key for ${key.name}`, key.secret);
  }
  ask({ title: "Create a key", verb: "Create", save }, await keyFields({ role: "desk" }));
}

async function edit({ id }) {
  const key = await api("GET", `keys/${id}`);
  const save = (data) => saveChanges(`keys/${id}`, key, typed(data, key.role, key));
  ask(
    { title: `Edit ${key.name}`, verb: "Save", save, done: "The key is saved." },
    await keyFields(key),
  );
}
