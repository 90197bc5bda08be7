// Getting a photo, by dropping, choosing or taking one, and drawing on it.

import { capture, startCamera, stopCamera } from "./camera.js";
import { button, h, show, svg } from "./dom.js";
import { empty } from "./parts.js";

const FULL_SIZE = 4000; // px

/** `picker.photo` is the file, and `picker.draw` puts shapes over it. */
export function picker(label, invitation, onchange = () => {}, facingMode = "user") {
  const view = h("div", null, empty(invitation));
  const video = h("video", { class: facingMode });
  const file = h("input", {
    type: "file",
    accept: "image/*,.heic",
    hidden: true,
    "aria-label": label,
  });
  const camera = button("Use the camera", () => (video.srcObject ? snap() : film()));
  const choose = button("Choose a file", () => file.click());
  const zone = h("div", { class: "drop stack", role: "group", "aria-label": label });
  let address;

  function rest() {
    stopCamera(video);
    camera.textContent = "Use the camera";
  }

  async function film() {
    zone.photo = undefined; // What is sent must be what is on the screen.
    show(view, video);
    try {
      await startCamera(video, { facingMode, width: 1280 });
      camera.textContent = "Take the photo";
      // The page or the dialog can go at any time, and the camera's light must go with it.
      const watch = setInterval(() => video.isConnected || (clearInterval(watch), rest()), 300);
    } catch (error) {
      show(view, h("p", { class: "error", role: "alert" }, error.message));
    }
  }

  const snap = async () => take(await capture(video, FULL_SIZE));

  async function take(photo) {
    if (!photo) return;
    rest();
    URL.revokeObjectURL(address);
    address = URL.createObjectURL(photo);
    zone.photo = photo;
    file.value = "";
    const image = Object.assign(new Image(), { src: address });
    zone.size = await image.decode().then(
      () => image,
      () => null,
    );
    zone.draw(zone.size);
    onchange();
  }

  zone.clear = () => {
    zone.photo = undefined;
    show(view, empty(invitation));
  };

  zone.draw = (size, ...shapes) => {
    if (!zone.size)
      return show(view, empty("This browser cannot show the file. It is sent as it is."));
    const { width, height } = size ?? zone.size;
    const picture = svg("image", { href: address, width, height });
    show(
      view,
      svg(
        "svg",
        {
          class: "stage",
          viewBox: `0 0 ${width} ${height}`,
          role: "img",
          "aria-label": "The photo",
        },
        picture,
        shapes,
      ),
    );
  };

  file.onchange = () => take(file.files[0]);
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondragover = (event) => {
    event.preventDefault();
    zone.classList.add("over");
  };
  zone.ondrop = (event) => {
    event.preventDefault();
    zone.ondragleave();
    take(event.dataTransfer.files[0]);
  };
  return show(zone, view, file, h("div", { class: "row" }, choose, camera));
}
