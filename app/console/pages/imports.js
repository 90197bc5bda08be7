// Importing staff from a spreadsheet: always a preview first, then the import itself.

import { api, session } from "../api.js";
import { ask, Button } from "../ui/dialog.js";
import { withoutOptions } from "../ui/errors.js";
import { Check, Field, Form, Select } from "../ui/form.js";
import { html } from "../ui/html.js";
import { List, Rows } from "../ui/list.js";
import { Load } from "../ui/load.js";
import { badge, can, Card, count, list, Page, personLink, words } from "../ui/parts.js";
import { go } from "../ui/route.js";
import { when } from "../ui/time.js";

const DATES = [
  ["", "As the file shows"],
  ["dmy", "Day first"],
  ["mdy", "Month first"],
];
const HEADINGS = {
  name: "Heading of the names",
  external_id: "Heading of the ids",
  groups: "Heading of the groups",
};

let previewed; // The server keeps no files, so those of the last preview wait here.

async function start(form) {
  const { id } = await api("POST", "imports", { form });
  previewed = form.dry_run ? { id, form, key: session.me.id } : null;
  go(`imports/${id}`);
}

async function preview(data) {
  // A copy, so that what is applied is what was previewed, even if the file is saved again.
  const copy = async (name) => new Blob([await data.get(name).arrayBuffer()]);
  const given = (name) => data.get(name) || null;
  return start({
    sheet: await copy("sheet"),
    photos: data.get("photos").size ? await copy("photos") : null,
    ...Object.fromEntries(
      ["dates", "worksheet", "encoding", "sync", "reinstate"].map((name) => [name, given(name)]),
    ),
    column: Object.keys(HEADINGS).flatMap((name) => (given(name) ? `${name}=${given(name)}` : [])),
    dry_run: true,
  });
}

const summary = (counts) =>
  Object.entries(counts)
    .flatMap(([name, number]) => (number ? `${number.toLocaleString()} ${name}` : []))
    .join(", ");

export const Imports = () =>
  html`<${Page} title="Import" about="Add and update staff from the spreadsheet that HR keeps.">
    ${
      can("hr") &&
      html`<${Card}>
        <${Form} save=${preview} verb="Preview the changes">
          <div class="pair">
            <${Field}
              label="Spreadsheet"
              name="sheet"
              type="file"
              required
              help="Excel or CSV, with columns such as Name, ID, Groups and Photo."
            />
            <${Field}
              label="Photos"
              name="photos"
              type="file"
              accept=".zip"
              help="A ZIP file. Someone with no photo is still added."
            />
            <${Select} label="Dates" name="dates" options=${DATES} />
          </div>
          <${Check} name="sync" label="Suspend the staff who are not in the file" />
          <${Check}
            name="reinstate"
            label="Bring back those who are suspended, expired or erased"
          />
          <details>
            <summary>If the file is not understood</summary>
            <div class="pair">
              ${Object.entries(HEADINGS).map(([name, label]) => html`<${Field} label=${label} name=${name} />`)}
              <${Field} label="Worksheet" name="worksheet" />
              <${Field} label="Encoding" name="encoding" placeholder="cp1251" />
            </div>
          </details>
        <//>
      <//>`
    }
    <${List}
      path="imports"
      empty="Nothing has been imported yet."
      columns=${{
        Started: (job) => html`<a href="#imports/${job.id}">${when(job.created_at, "medium")}</a>`,
        Kind: (job) => (job.dry_run ? "Preview" : "Import"),
        Status: (job) => words(job.status),
        People: (job) => summary(job.counts),
      }}
    />
  <//>`;

const hasEnded = (job) => job.status !== "running";

export const Import = ({ id }) =>
  html`<${Load} from=${() => api("GET", `imports/${id}`)} seconds=${0.5} until=${hasEnded}>
    ${(job) => html`<${Job} job=${job} />`}
  <//>`;

function Job({ job }) {
  const { id, status, dry_run, total, done, counts, error, report } = job;
  const ready = status === "done" && previewed?.id === id && previewed.key === session.me.id;
  const about =
    { running: `${done} of ${total} rows`, done: summary(counts) }[status] ?? words(status);
  return html`<${Page}
    title=${dry_run ? "Preview of an import" : "Import"}
    about=${dry_run && status === "done" ? `Nothing has changed yet. There would be ${about}.` : about}
    actions=${ready && html`<${Button} kind="primary" label="Apply these changes" action=${() => apply(counts)} />`}
  >
    ${status === "running" && html`<progress aria-label="Progress" max=${total} value=${done} />`}
    ${error && html`<p class="error" role="alert">${error}</p>`}
    ${dry_run && status === "done" && !ready && can("hr") && html`<p>To apply it, <a href="#imports">choose the files again</a>.</p>`}
    ${report && [list(report.remarks.map(withoutOptions)), html`<${Rows} items=${report.rows} columns=${COLUMNS} empty="Nobody changes." />`]}
  <//>`;
}

const COLUMNS = {
  Name: ({ name, person_id }) => (person_id ? personLink({ name, id: person_id }) : name),
  Where: (row) => row.place,
  Result: (row) => [badge(row.result), " ", row.needs_photo && badge("needs_photo")],
  Changes: ({ changes }) =>
    changes.map(
      ({ field, before, after }) =>
        html`<p>${words(field)}: ${before != null && `${before} → `}${after}</p>`,
    ),
  Problems: ({ problems, keeping_access }) => [
    problems.map(
      ({ photo, detail }) => html`<p>${photo && `${photo}: `}${withoutOptions(detail)}</p>`,
    ),
    keeping_access.length > 0 && html`<p>Still has access: ${keeping_access.join(", ")}</p>`,
  ],
};

function apply(counts) {
  const save = () => start({ ...previewed.form, dry_run: false, may_suspend: counts.suspended });
  const warning = `${count(counts.suspended, "person", "people")} will be suspended for not being in the file.`;
  ask(
    { title: "Apply these changes?", verb: "Apply", danger: counts.suspended > 0, save },
    html`<p>There will be ${summary(counts)}.</p>
      ${counts.suspended > 0 && html`<p class="note warn">${warning}</p>`}`,
  );
}
