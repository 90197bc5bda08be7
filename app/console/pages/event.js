// One event, and for a refusal why it was refused and what would put it right.

import { api } from "../api.js";
import { ask, Button } from "../ui/dialog.js";
import { Check } from "../ui/form.js";
import { html } from "../ui/html.js";
import { Load } from "../ui/load.js";
import { Card, facts, list, Page, personLink, words } from "../ui/parts.js";
import { SecuredImage } from "../ui/secured-image.js";
import { when } from "../ui/time.js";
import { detailsOf, what } from "./log.js";
import { PersonSearch } from "./person-search.js";

const CAUSES = {
  suspended: "They are suspended.",
  no_access: "They are only a subject, whom a recorder has added.",
  not_approved: "They enrolled by an invitation, and nobody has approved them yet.",
  not_yet_valid: "Their access had not started.",
  expired: "Their access had ended.",
  wrong_group: "They are in none of the groups that this door admits.",
  outside_schedule: "It was outside the hours of this door, or of their groups.",
  locked_down: "The door was locked down.",
  wrong_clock: "The server’s clock was wrong, so their dates could not be checked.",
  ambiguous_match: "Two people fitted the face. See Lookalikes.",
  spoof_suspected: "The face looked like a print or a screen.",
  wrong_movements: "The head did not follow the prompts.",
};

function causes({ type, details, candidate }) {
  const known = details.flatMap((reason) => CAUSES[reason] ?? []);
  if (type !== "access.unknown") return known;
  if (!(candidate?.missed_by > 0)) return [...known, "The face was not recognised."];
  const gap = candidate.missed_by.toFixed(2);
  return [
    ...known,
    html`The nearest person was ${personLink(candidate)}, who missed the threshold by ${gap}. If it
    was them, add a recent photo.`,
  ];
}

export const Event = ({ id }) =>
  html`<${Load} from=${() => api("GET", `events/${id}`)} seconds=${5}>
    ${(event) =>
      html`<${Page} title=${words(event.type)} about=${when(event.time, "medium")}>
        <div class="columns">
          <${Card}>
            ${event.type.startsWith("access.") && list(causes(event))}
            ${facts({
              Event: what(event),
              Person: event.person && personLink(event.person),
              Nearest: event.candidate && personLink(event.candidate),
              About: event.target_name,
              "Door or key": event.key?.name ?? "The server",
              Details: detailsOf(event),
              Liveness: event.liveness && words(event.liveness),
              Similarity: event.similarity?.toFixed(2),
            })}
          <//>
          ${event.snapshot && snapshot(event)}
        </div>
      <//>`}
  <//>`;

function snapshot({ id, type, person, candidate }) {
  async function save(data) {
    const json = { person_id: data.get("person_id"), force: data.has("force") };
    const added = await api("POST", `events/${id}/snapshot/enrolment`, { json });
    return `The face is added to ${added.person.name}.`;
  }
  const add = () =>
    ask(
      { title: "Whose face is this?", verb: "Add the face", save },
      html`<p>It will open their doors, so be sure.</p>
        <${PersonSearch} initial=${person ?? candidate} />
        <${Check} name="force" label="Force: add it even if it is not like their photos" />`,
    );
  return html`<${Card} title="Who was there">
    <${SecuredImage} path="events/${id}/snapshot" alt="The face that was refused" />
    ${type === "access.unknown" && html`<${Button} label="Add this face to a person" action=${add} />`}
  <//>`;
}
