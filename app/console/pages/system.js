// Models, the threshold and the backup.

import { api, download } from "../api.js";
import { ask, Button } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { Rows } from "../ui/list.js";
import { Load } from "../ui/load.js";
import { badge, can, Card, facts, Page, words } from "../ui/parts.js";
import { today } from "../ui/time.js";
import { Troubles } from "./set-up.js";

const MODELS = {
  Model: (model) => model.id,
  Task: (model) => words(model.task),
  Status: (model) => badge(model.available ? "present" : "missing"),
  Runs: ({ build }) =>
    build &&
    (build.provider.startsWith("CPU")
      ? `${build.precision}, ${build[`${build.precision}_ms`].toFixed(1)} ms`
      : `${build.provider.replace("ExecutionProvider", "")}, ${build.provider_ms.toFixed(1)} ms`),
  Licence: (model) => model.licence,
};

const backUp = () => download("backups", `doorsight-${today()}.zip`, { method: "POST" });

function calibrate() {
  const save = async () =>
    `The threshold is now ${(await api("POST", "calibrations")).threshold.toFixed(3)}.`;
  const about =
    "It is fitted to the faces and the recent scores of this site. It never goes below its floor.";
  ask({ title: "Calibrate the threshold?", verb: "Calibrate", save }, html`<p>${about}</p>`);
}

const threshold = ({ threshold, floor, faces, stranger_rate }) =>
  facts({
    Threshold: threshold.toFixed(3),
    Floor: floor.toFixed(3),
    "Enrolled faces": faces.toLocaleString(),
    "Set to admit": `1 stranger in ${Math.round(1 / stranger_rate).toLocaleString()} at most`,
  });

export const System = () =>
  html`<${Page} title="System">
    <${Troubles} />
    <div class="cards">
      <${Card}
        title="Matching"
        actions=${can() && html`<${Button} label="Calibrate" action=${calibrate} />`}
      >
        <${Load} from=${() => api("GET", "threshold")}>${threshold}<//>
      <//>
      ${
        can() &&
        html`<${Card}
          title="Backup"
          actions=${html`<${Button} label="Download a backup" action=${backUp} done="The backup is downloaded." />`}
        >
          <p>
            It holds every name and face, and the relays’ passwords, and is not encrypted. Keep it
            safe.
          </p>
          <p class="soft">
            Erasing someone here does not erase them from a file that you have downloaded.
          </p>
        <//>`
      }
    </div>
    <h2>Models</h2>
    <${Load} from=${() => api("GET", "models")}
      >${({ items }) => html`<${Rows} items=${items} columns=${MODELS} />`}<//
    >
  <//>`;
