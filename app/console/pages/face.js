import { api, session } from "../api.js";
import { field, h, svg } from "../dom.js";
import {
  badge,
  card,
  choice,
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

export default function facePage() {
  const result = card(empty("The decision will appear here."));
  const levels = { passive: "Passive", off: "Off, for scans and press photos" };
  const level = choice("liveness", levels, "passive", { onchange: examine });
  const photo = picker("Photo", "Drop a photo of a face here.", examine);
  result.ariaLive = "polite";

  function examine() {
    const image = photo.photo;
    if (!image) return;
    load(result, async () => {
      // A desk key may not search the gallery, but it may check liveness.
      const [found, answer] = await Promise.all([
        api("POST", "quality", { form: { image } }),
        session.admin
          ? api("POST", "identify", { form: { image, liveness: level.value } })
          : api("POST", "liveness", { form: { image } }).then((liveness) => ({ liveness })),
      ]);
      if (image === photo.photo) photo.draw(found.image, found.faces.map(outline));
      return report(found.faces, answer);
    });
  }

  return [
    heading("Try a face", "See what the door would make of a photo. Nothing opens."),
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack" }, photo, session.admin && field("Liveness check", level)),
      result,
    ),
  ];
}

const outline = ({ box, landmarks, quality }) => [
  svg("rect", { ...box, class: !quality.usable && "bad" }),
  landmarks.map(([cx, cy]) => svg("circle", { cx, cy, r: box.width / 45 })),
];

function report(faces, { decision, person, similarity, threshold, liveness, ...answer }) {
  const quality = faces[0]?.quality;
  const outcome = decision ?? liveness.verdict;
  const pose = quality?.head_pose;
  return [
    h("p", { class: `verdict ${toneOf(outcome)}` }, words(outcome), person && `: ${person.name}`),
    hints([...(answer.hints ?? liveness.hints), ...(quality?.hints ?? [])]),
    facts({
      Reasons: (answer.reasons ?? liveness.reasons).map(words).join(", ") || null,
      Similarity:
        similarity == null
          ? null
          : `${similarity.toFixed(2)}, where ${threshold.toFixed(2)} is needed`,
      Liveness: liveness && [badge(liveness.verdict), " ", percent(liveness.score)],
      Faces: faces.length,
      Quality: quality && [
        badge(quality.usable ? "usable" : quality.issues[0]),
        " ",
        percent(quality.score),
      ],
      "Fit to enrol": quality && (quality.enrollable ? "Yes" : "No"),
      "Head pose": pose && `Yaw ${Math.round(pose.yaw)}°, pitch ${Math.round(pose.pitch)}°`,
    }),
  ];
}
