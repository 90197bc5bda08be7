import { api, blob, session } from "../api.js";
import { button, field, h, input } from "../dom.js";
import {
  actions,
  ask,
  attempt,
  heading,
  listing,
  removeButton,
  searchBox,
  tell,
  words,
} from "../parts.js";

const SCANS = {
  front: "Front",
  back: "Back",
  front_uv: "Front under UV",
  back_uv: "Back under UV",
};

export async function specimen(template, sample, slot) {
  const path = `templates/${template.id}/samples/${sample.id}/${slot.replace("_", "/")}`;
  const src = URL.createObjectURL(await blob(path));
  const onload = () => URL.revokeObjectURL(src);
  return h("img", { class: "specimen", src, alt: `Specimen: ${words(slot)}`, onload });
}

export default function templatesPage() {
  const search = searchBox("Search by name, code or region", () => list.reload());
  const list = listing(
    "templates",
    {
      Name: (template) => template.name,
      Country: (template) => template.country,
      Region: (template) => template.region,
      Samples: (template) => template.samples.length,
      "": (template) =>
        actions(
          button(
            "View",
            attempt(() => view(template)),
            { "aria-label": `View ${template.name}` },
          ),
          session.admin &&
            removeButton(
              "Delete",
              template.name,
              "Such documents will be unknown.",
              `templates/${template.id}`,
              list.reload,
            ),
        ),
    },
    () =>
      search.value
        ? "No template fits that search."
        : "The library is empty. Add a template, or load many with “doorsight templates import”.",
    () => ({ q: search.value.trim() }),
  );

  const create = (data) => {
    const given = [...data].filter(([, value]) => value.size !== 0);
    return api("POST", "templates", { form: Object.fromEntries(given) }).then(list.reload);
  };
  const add = () =>
    ask(
      "Add a template",
      "Add",
      create,
      h(
        "div",
        { class: "pair" },
        field("Country", input("country", { required: true })),
        field("Code", input("code", { required: true })),
      ),
      h("p", { class: "soft" }, "Each scan is the page alone, cropped to its edges."),
      h(
        "div",
        { class: "pair" },
        Object.entries(SCANS).map(([name, label]) =>
          field(label, input(name, { type: "file", accept: "image/*" })),
        ),
      ),
    );

  list.reload();
  const adding = session.admin && button("Add a template", add, { class: "primary" });
  return [
    heading("Templates", "The designs that documents are matched against.", adding),
    search,
    list,
  ];
}

async function view(template) {
  const images = template.samples.flatMap((sample) =>
    sample.images.map((slot) => specimen(template, sample, slot)),
  );
  tell(template.name, h("div", { class: "pair" }, await Promise.all(images)));
}
