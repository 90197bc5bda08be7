import { api, download, everything, patcher, session } from "../api.js";
import { button, field, h, input } from "../dom.js";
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
  searchBox,
  when,
  words,
} from "../parts.js";
import { picker } from "../picker.js";

export default function peoplePage() {
  const search = searchBox("Search by name or id", () => list.reload());
  const list = listing(
    "persons",
    {
      Name: (person) => person.name,
      Id: (person) => person.external_id,
      Kind: (person) => words(person.kind),
      Groups: (person) => person.groups.join(", "),
      Status: (person) => badge(status(person)),
      Until: (person) => when(person.valid_until),
      "": (person) =>
        actions(
          button(
            "Edit",
            attempt(() => edit(person.id, list.reload)),
            { "aria-label": `Edit ${person.name}` },
          ),
          removeButton(
            "Erase",
            person.name,
            "Their faces go, and their name leaves the log. This cannot be undone.",
            `persons/${person.id}`,
            list.reload,
          ),
        ),
    },
    () => (search.value ? "Nobody fits that search." : "Nobody is enrolled yet."),
    () => ({ q: search.value.trim() }),
  );
  list.reload();
  const about = session.admin
    ? "Everyone whom a door can recognise."
    : "Visitors. They are erased when their visit ends.";
  const adding = button(
    "Enrol a person",
    attempt(() => enrol(list.reload)),
    { class: "primary" },
  );
  return [heading("People", about, adding), search, list];
}

function status({ suspended, valid_from, valid_until }) {
  if (suspended) return "suspended";
  if (valid_until && new Date(valid_until) <= new Date()) return "expired";
  return valid_from && new Date(valid_from) > new Date() ? "not_yet_valid" : "active";
}

/** For a datetime-local input, which knows no zones. */
const local = (time) =>
  time &&
  new Date(new Date(time) - new Date(time).getTimezoneOffset() * 60000).toISOString().slice(0, 16);

const personFields = (person, groups) => [
  h(
    "div",
    { class: "pair" },
    nameField(person.name),
    field("Your id for them", input("external_id", { value: person.external_id, maxlength: 200 })),
    field(
      "Valid from",
      input("valid_from", { type: "datetime-local", value: local(person.valid_from) }),
    ),
    field(
      "Valid until",
      input("valid_until", { type: "datetime-local", value: local(person.valid_until) }),
    ),
  ),
  session.admin &&
    field(
      "Kind",
      choice(
        "kind",
        { staff: "Staff", visitor: "Visitor: erased when the visit ends, by default in 12 hours" },
        person.kind,
      ),
    ),
  groupChecks("Groups", groups, person.groups),
];

function typed(data, person = {}) {
  const time = (name) => {
    if (data.get(name) === local(person[name])) return person[name];
    return data.get(name) ? new Date(data.get(name)).toISOString() : null;
  };
  return {
    name: data.get("name"),
    external_id: data.get("external_id").trim() || null,
    kind: data.get("kind") ?? "visitor",
    groups: data.getAll("groups"),
    valid_from: time("valid_from"),
    valid_until: time("valid_until"),
  };
}

async function enrol(done) {
  const photo = picker("Photo", "Drop a clear photo of their face here.");
  const save = async (data) => {
    if (!photo.photo) throw new Error("Choose or take a photo first.");
    await api("POST", "enrol", { form: { ...typed(data), image: photo.photo } });
    done();
  };
  ask("Enrol a person", "Enrol", save, personFields({}, await everything("groups")), photo);
}

async function edit(id, done) {
  const path = `persons/${id}`;
  const [person, groups, faces] = await Promise.all([
    api("GET", path),
    everything("groups"),
    everything(`${path}/faces`),
  ]);
  const photo = picker(
    "Another photo",
    `Enrolled faces: ${faces.length}. Drop another photo here to add it.`,
  );
  const patch = patcher(path, person);
  const save = async (data) => {
    await patch({ ...typed(data, person), suspended: data.has("suspended") }).finally(done);
    if (photo.photo) await api("POST", `${path}/faces`, { form: { image: photo.photo } });
  };
  const exporting = attempt(() => download(`${path}/export`, {}, `person-${id}.json`));
  ask(
    `Edit ${person.name}`,
    "Save",
    save,
    personFields(person, groups),
    check("Suspended", "suspended", person.suspended),
    photo,
    session.admin && h("div", null, button("Export all that is held on them", exporting)),
  );
}
