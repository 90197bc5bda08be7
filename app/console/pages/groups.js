import { api } from "../api.js";
import { button } from "../dom.js";
import { actions, ask, heading, listing, nameField, removeButton, when } from "../parts.js";

export default function groupsPage() {
  const save = (method, path) => (data) =>
    api(method, path, { json: { name: data.get("name") } }).then(list.reload);
  const rename = ({ id, name }) =>
    ask(`Rename ${name}`, "Save", save("PATCH", `groups/${id}`), nameField(name));
  const add = () => ask("Add a group", "Add", save("POST", "groups"), nameField());
  const list = listing(
    "groups",
    {
      Name: (group) => group.name,
      Added: (group) => when(group.created_at),
      "": (group) =>
        actions(
          button("Rename", () => rename(group), { "aria-label": `Rename ${group.name}` }),
          removeButton(
            "Delete",
            group.name,
            "Its people stay. A door that admits only this group will admit nobody.",
            `groups/${group.id}`,
            list.reload,
          ),
        ),
    },
    () => "There are no groups yet.",
  );
  list.reload();
  return [
    heading(
      "Groups",
      "A door key can be limited to some of these.",
      button("Add a group", add, { class: "primary" }),
    ),
    list,
  ];
}
