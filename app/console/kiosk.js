// The reference client: send the camera's frames to /v1/stream, and show what comes back.

import { capture, startCamera, stopCamera } from "./camera.js";
import { button, h, show, signIn } from "./dom.js";

const STORED = "doorsight.kiosk";
const IN_FLIGHT = 3; // frames that have no answer yet; more would only grow old on the way
const FRAME_MS = 50;
const RETRY_MS = 2000;
const SILENCE_MS = 10000; // without an answer, after which the connection is taken to be dead
const RESULT_MS = 2500; // the least time for which a decision stays up
const REFUSALS = ["invalid_key", "forbidden"]; // Any other fault may pass, so the key is kept.

const PROMPTS = {
  left: "Turn your head left",
  right: "Turn your head right",
  up: "Look up",
  down: "Look down",
  centre: "Face the camera",
};
const DECISIONS = {
  unknown: "Not recognised",
  denied: "No entry",
  spoof: "No entry",
  retry: "That did not work",
};

const video = h("video");
const [door, title, detail] = [h("span"), h("h1"), h("p")];
const steps = h("div", { class: "steps" });
const screen = h(
  "main",
  { class: "kiosk" },
  video,
  h("div", { class: "oval" }, h("div", { class: "arrow" })),
  h("div", { class: "words", role: "status" }, steps, title, detail),
  h(
    "div",
    { class: "corner" },
    door,
    button("Full screen", () => document.documentElement.requestFullscreen()),
  ),
);

function say(state, heading, more = "", look = "") {
  Object.assign(screen.dataset, { state, look });
  if (title.textContent !== heading) title.textContent = heading;
  if (detail.textContent !== more) detail.textContent = more;
  if (state !== "challenge") show(steps);
}

function showFrame({ state, hints, prompt, steps_done }, total) {
  if (state === "waiting") say(state, "Welcome", "Look at the camera to come in.");
  if (state === "aligning") say(state, hints[0]?.replace(/\.$/, "") ?? "Hold still");
  if (state === "deciding") say(state, "Checking…");
  if (state === "challenge") {
    say(state, PROMPTS[prompt], prompt === "centre" ? "" : "Slowly, and not too far.", prompt);
    show(
      steps,
      Array.from({ length: total }, (_, n) => h("i", { class: n < steps_done && "done" })),
    );
  }
}

function showDecision({ decision, person, hints }) {
  if (decision === "match") say(decision, `Welcome, ${person.name}`);
  else say(decision, DECISIONS[decision], hints[0] ?? "Ask at the desk.");
}

/** One connection. Resolves when it ends, with the reason if the key was refused. */
function connect(key) {
  const socket = new WebSocket(new URL("v1/stream", location).href.replace(/^http/, "ws"));
  let [sent, answered, total, quietUntil, heardAt] = [0, 0, 0, 0, performance.now()];
  let trouble, pump;

  return new Promise((resolve) => {
    const end = (refusal) => {
      clearInterval(pump);
      socket.onclose = socket.onmessage = null;
      socket.close();
      resolve(refusal);
    };
    pump = setInterval(async () => {
      if (performance.now() - heardAt > SILENCE_MS || !video.srcObject.active) return end();
      if (!total || sent - answered >= IN_FLIGHT) return;
      sent += 1;
      socket.send(await capture(video));
    }, FRAME_MS);

    socket.onopen = () => socket.send(JSON.stringify({ key }));
    socket.onclose = ({ reason }) => end(REFUSALS.includes(reason) && trouble);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      heardAt = performance.now();
      answered = Math.max(answered, message.received ?? 0);
      if (message.type === "ready") {
        total = message.steps;
        door.textContent = message.name;
        // A kiosk stands in public, so only a door key is remembered.
        if (message.role === "door") localStorage.setItem(STORED, key);
      } else if (message.type === "error") {
        trouble = message.detail;
        if (message.code !== "busy") say("fault", "Out of service", trouble);
      } else if (message.type === "decision") {
        showDecision(message);
        quietUntil = heardAt + RESULT_MS;
      } else if (heardAt > quietUntil || message.state === "challenge") {
        showFrame(message, total);
      }
    };
  });
}

async function run(key) {
  show(document.body, screen);
  say("waiting", "Starting…");
  for (;;) {
    try {
      if (!video.srcObject?.active) await startCamera(video, { facingMode: "user", width: 640 });
      navigator.wakeLock?.request().catch(() => {}); // Without it, the screen may merely dim.
      const refusal = await connect(key);
      if (refusal) return setUp(refusal);
      say("fault", "Out of service", "Trying to reconnect…");
    } catch (error) {
      say("fault", "No camera", error.message);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function setUp(notice) {
  stopCamera(video);
  localStorage.removeItem(STORED);
  const help = "A door key, from the console. This browser keeps it until it is revoked.";
  signIn("Set up this kiosk", help, (key) => void run(key), notice);
}

if (localStorage.getItem(STORED)) run(localStorage.getItem(STORED));
else setUp();
