// Turning a problem document into plain words, each beside its field.

import { api } from "../api.js";
import { html } from "./html.js";
import { personLink, words } from "./parts.js";

const FIELDS = {
  ambiguous_dates: "dates",
  different_people: "image",
  duplicate_face: "image",
  external_id_taken: "external_id",
  group_exists: "name",
  invalid_period: "valid_until",
  invalid_sheet: "sheet",
  invalid_zip: "photos",
  last_group: "groups",
  name_required: "name",
  no_usable_photo: "image",
  template_exists: "code",
  too_many_photos: "image",
  visit_too_long: "valid_until",
};
const PLAIN = {
  duplicate_face: "This face is already enrolled.",
  external_id_taken: "Someone else has this id.",
  name_required: "The name could not be read. Type it here.",
  many_missing: "The staff have changed since the preview. Preview the file again.",
  no_usable_photo: "This photo cannot be used.",
  unknown_group: "One of these groups has been renamed or deleted. Reload the page.",
  template_exists: "The library has this template already.",
};

// An import's advice names the options of the command line.
const OPTIONS = [
  [/Add --dates.*/, "Choose under “Dates” which comes first."],
  [/Add --reinstate/, "Tick “Bring back”"],
  [/Add --column \S+/, "Type the heading of the names under “If the file is not understood”."],
  [/add --encoding/, "give its encoding under “If the file is not understood”"],
  [/with --worksheet/, "under “If the file is not understood”"],
  [/; see --column and --keep/, ""],
];

export const withoutOptions = (text) =>
  OPTIONS.reduce((changed, [option, control]) => changed.replace(option, control), text);

/** An error that the page itself has found in a field. */
export const fieldError = (field, message) => Object.assign(new Error(message), { field });

/** Resolves with `[field, message]` pairs. The field is undefined if no one field is at fault. */
export async function explain(error, labelOf = () => {}) {
  const { code, errors, part, photos, person_id, subject_id, template_id } = error.problem ?? {};
  const plain = (text) =>
    text.replace(/`(\w+)`/g, (_, name) => `“${labelOf(name) ?? words(name)}”`);
  if (errors) {
    return errors.map(({ field, message }) => {
      const text = plain(message.replace(/^Value error, /, "").replace(/^(String|Input)/, "It"));
      const sentence = `${text[0].toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;
      const path = field.split(".");
      return [[...path, path.slice(0, 2).join(".")].findLast(labelOf), sentence];
    });
  }
  const hints = new Set(photos?.flatMap((photo) => photo.hints));
  const person = person_id && (await api("GET", `persons/${person_id}`).catch(() => null));
  const message = [
    [(!subject_id && PLAIN[code]) || plain(withoutOptions(error.message)), ...hints].join(" "),
    person && html`${" "}See ${personLink(person)}.`,
    template_id && html`${" "}<a href="#templates/${template_id}">Open it to add a sample</a>.`,
  ];
  return [[error.field ?? FIELDS[code] ?? part, message]];
}
