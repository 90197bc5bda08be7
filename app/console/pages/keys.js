import { api, everything, patcher } from "../api.js";
import { button, field, h, input, show } from "../dom.js";
import {
  actions,
  ask,
  attempt,
  badge,
  check,
  choice,
  groupChecks,
  heading,
  listing,
  nameField,
  removeButton,
  tell,
  words,
} from "../parts.js";

const ROLES = {
  door: "Door: identifies, and nothing else",
  desk: "Desk: checks documents and enrols visitors",
  monitor: "Monitor: reads metrics",
  admin: "Admin: everything",
};
const LEVELS = {
  challenge: "Challenge, for a door that nobody watches",
  passive: "Passive, for an attended door",
  off: "Off: a photo will open it",
};

export default function keysPage() {
  const list = listing(
    "keys",
    {
      Name: (key) => key.name,
      Role: (key) => words(key.role),
      Groups: (key) =>
        key.groups ? key.groups.join(", ") || "None" : key.role === "door" && "Everyone",
      Liveness: (key) => key.liveness && words(key.liveness),
      Status: (key) => badge(key.revoked_at ? "revoked" : "active"),
      "": (key) =>
        !key.revoked_at &&
        actions(
          button(
            "Edit",
            attempt(() => edit(key.id, list.reload)),
            { "aria-label": `Edit ${key.name}` },
          ),
          removeButton(
            "Revoke",
            key.name,
            "It stops working at once, and for good.",
            `keys/${key.id}`,
            list.reload,
          ),
        ),
    },
    () => "There are no keys.",
  );
  list.reload();
  const adding = button(
    "Create a key",
    attempt(() => create(list.reload)),
    { class: "primary" },
  );
  return [
    heading("Keys", "Give each device its own, so that one can be revoked alone.", adding),
    list,
  ];
}

function limits(key, groups) {
  const everyone = check("Admit everyone, whatever their groups", "everyone", !key.groups);
  const checks = groupChecks(
    key.role === "door" ? "Or only these groups" : "Groups that it may grant",
    groups,
    key.groups,
  );
  if (checks) checks.onchange = () => (everyone.control.checked = false);
  return [
    key.role === "door" && [field("Liveness", choice("liveness", LEVELS, key.liveness)), everyone],
    ["door", "desk"].includes(key.role) && checks,
    key.role !== "admin" &&
      field(
        "Requests a minute",
        input("rate_limit", {
          type: "number",
          min: 1,
          required: true,
          value: key.rate_limit ?? 600,
        }),
      ),
  ];
}

const typed = (data, role) => ({
  name: data.get("name"),
  ...(role === "door" && { liveness: data.get("liveness") }),
  ...(["door", "desk"].includes(role) && {
    groups: data.has("everyone") ? null : data.getAll("groups"),
  }),
  ...(role !== "admin" && { rate_limit: Number(data.get("rate_limit")) }),
});

async function create(done) {
  const groups = await everything("groups");
  const rest = h("div", { class: "stack" }, limits({ role: "door" }, groups));
  const role = choice("role", ROLES, "door", {
    onchange: () => show(rest, limits({ role: role.value }, groups)),
  });
  const save = async (data) => {
    const key = await api("POST", "keys", {
      json: { role: role.value, ...typed(data, role.value) },
    });
    done();
    tell(
      `The key for ${key.name}`,
      h("p", null, "Copy it now. It is shown only this once."),
      h("code", { tabindex: 0 }, key.secret),
    );
  };
  ask("Create a key", "Create", save, nameField(), field("Role", role), rest);
}

async function edit(id, done) {
  const [key, groups] = await Promise.all([api("GET", `keys/${id}`), everything("groups")]);
  const patch = patcher(`keys/${id}`, key);
  const save = (data) => patch(typed(data, key.role)).then(done);
  ask(`Edit ${key.name}`, "Save", save, nameField(key.name), limits(key, groups));
}
