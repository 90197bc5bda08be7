import { api } from "../api.js";
import { h, svg } from "../dom.js";
import {
  badge,
  card,
  empty,
  facts,
  heading,
  hints,
  load,
  percent,
  toneOf,
  words,
} from "../parts.js";
import { picker } from "../picker.js";
import { specimen } from "./templates.js";

export default function documentPage() {
  const result = card(empty("The template will appear here."));
  const white = picker(
    "Document",
    "Drop a photo of an identity document here.",
    another,
    "environment",
  );
  const uv = picker(
    "UV photo",
    "If you have a UV lamp, add the same view under it.",
    examine,
    "environment",
  );
  result.ariaLive = "polite";

  let first = true;
  function another() {
    if (!first) uv.clear(); // It showed the last document.
    first = false;
    examine();
  }

  function examine() {
    const form = { image: white.photo, uv: uv.photo };
    if (!form.image) return;
    load(result, async () => {
      const answer = await api("POST", "documents/match", { form });
      if (form.image === white.photo && form.uv === uv.photo) {
        white.draw(null, answer.corners && svg("polygon", { points: answer.corners.join(" ") }));
        const features = answer.uv?.features ?? [];
        if (form.uv)
          uv.draw(
            null,
            features.map(({ box, present }) => svg("rect", { ...box, class: !present && "bad" })),
          );
      }
      return report(answer);
    });
  }

  return [
    heading("Try a document", "A match names the design. It does not prove the document genuine."),
    h("div", { class: "columns" }, h("div", { class: "pair" }, white, uv), result),
  ];
}

async function report({ decision, template, side, score, uv, candidates, ...answer }) {
  const sample = template?.samples.find(({ images }) => images.includes(`${side}_white`));
  const nearest = [...new Set(candidates.map((each) => each.template.name))].slice(0, 3);
  return [
    h("p", { class: `verdict ${toneOf(decision)}` }, words(decision)),
    hints(answer.hints),
    sample && (await specimen(template, sample, `${side}_white`)),
    decision === "unknown" &&
      h(
        "p",
        null,
        "No template in the library fits. ",
        h("a", { href: "#templates" }, "See the library"),
      ),
    facts({
      Template: template?.name,
      Country: template?.country,
      Side: side && words(side),
      "Print found": percent(score),
      "Could be": decision === "ambiguous" ? nearest.join(", ") : null,
      "Under UV": uv && [badge(uv.verdict), " ", uv.reasons.map(words).join(", ")],
      Features: uv?.features.map(({ label, present }) =>
        h("p", null, badge(present ? "present" : "missing"), ` ${label}`),
      ),
    }),
  ];
}
