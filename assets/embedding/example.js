// Drives the frame of example.html. docs/embedding.md lists the messages.

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const heard = /** @type {HTMLElement} */ (document.getElementById("heard"));

/** What each button asks of the frame. @type {Record<string, object>} */
const REQUESTS = {
  scale: { setpoint: "run", commands: "kubectl scale rc web --replicas=5" },
  step: { setpoint: "step" },
  settle: { setpoint: "run", commands: "sim settle" },
  reset: { setpoint: "reset" },
};

const buttons = Array.from(document.querySelectorAll("button"));
for (const button of buttons) {
  button.addEventListener("click", () => frame.contentWindow?.postMessage(REQUESTS[button.id], new URL(frame.src).origin));
}

window.addEventListener("message", ({ source, data }) => {
  if (source !== frame.contentWindow) return;
  // A request that is sent before this is lost.
  if (data.setpoint === "ready") buttons.forEach((button) => (button.disabled = false));
  heard.prepend(Object.assign(document.createElement("li"), { textContent: JSON.stringify(data) }));
});
