// One person: their details, their faces and their history.

import { api, download } from "../api.js";
import { Button, Confirm } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { Load } from "../ui/load.js";
import { badge, can, Card, facts, Page, words } from "../ui/parts.js";
import { address, go } from "../ui/route.js";
import { when } from "../ui/time.js";
import { inviteToEnrol } from "./invitations.js";
import { EventList } from "./log.js";
import { addPhoto, editPerson, mayChange, maySendPhotos, statusOf } from "./person-form.js";

export const Person = ({ id }) =>
  html`<${Load} from=${() => api("GET", `persons/${id}`)}>
    ${(person) =>
      html`<${Page} title=${person.name} about=${words(person.kind)} actions=${actions(person)}>
        <${Card}>${details(person)}<//>
        <header>
          <h2>Faces</h2>
          ${
            mayChange(person) && [
              person.needs_photo &&
                html`<${Button} label="Invite to enrol" action=${() => inviteToEnrol(person)} />`,
              maySendPhotos() &&
                html`<${Button} label="Add a photo" action=${() => addPhoto(person)} />`,
            ]
          }
        </header>
        ${faces(person)}
        ${
          can("auditor") &&
          html`<header>
              <h2>History</h2>
              <a href="#log?person_id=${id}">Filter and export</a>
            </header>
            <${EventList} filters=${{ person_id: id }} limit=${10} />`
        }
      <//>`}
  <//>`;

function actions(person) {
  const path = `persons/${person.id}`;
  const erase = () => api("DELETE", path).then(() => go("people"));
  return html`
    ${can() && html`<${Button} label="Export" action=${() => download(`${path}/export`, `person-${person.id}.json`)} />`}
    ${
      mayChange(person) &&
      html`<${Confirm}
          label="Erase"
          subject=${person.name}
          save=${erase}
          done="The person is erased."
        >
          Their faces go, and their name leaves the log. This cannot be undone.
        <//>
        <${Button} kind="primary" label="Edit" action=${() => editPerson(person)} />`
    }
  `;
}

function details(person) {
  const group = (name, place) => [
    place > 0 && ", ",
    html`<a href=${address("people", { group: name })}>${name}</a>`,
  ];
  const notes = Object.entries(person.metadata).map(
    ([name, value]) =>
      html`<p>${name}: ${typeof value === "string" ? value : JSON.stringify(value)}</p>`,
  );
  return facts({
    Status: badge(statusOf(person)),
    Id: person.external_id,
    Groups: person.groups.length ? person.groups.map(group) : "None",
    "Valid from": when(person.valid_from),
    "Valid until": when(person.valid_until),
    Added: when(person.created_at),
    Notes: notes.length > 0 && notes,
    Hours:
      can("hr", "auditor") &&
      html`<a href="#attendance?by=day&person_id=${person.id}">Their attendance</a>`,
  });
}

function faces(person) {
  const path = `persons/${person.id}/faces`;
  const remove = (face) =>
    html`<${Confirm}
      label="Remove"
      subject="the face of ${when(face.created_at, "medium")}"
      save=${() => api("DELETE", `${path}/${face.id}`)}
      done="The face is removed."
    >
      The faces that doors have learned from it go too. With no face left, no door will know them.
    <//>`;
  return html`<${List}
    name="faces"
    path=${path}
    empty="They have no face yet, so no door knows them."
    actions=${mayChange(person) && remove}
    columns=${{
      Id: (face) => html`<code>${face.id.slice(0, 6)}</code>`,
      Added: (face) => when(face.created_at, "medium"),
      Source: (face) => (face.learned_from ? "Learned at a door" : "Enrolled from a photo"),
    }}
  />`;
}
