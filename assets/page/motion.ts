// The motion that a style sheet cannot do alone, because it depends on where things are.

const FLIGHT_MILLISECONDS = 600;

function centreOf(element: Element): DOMPoint {
  const { x, y, width, height } = element.getBoundingClientRect();
  return new DOMPoint(x + width / 2, y + height / 2);
}

/** Flies the envelope in from the object with this name, by way of the API server. */
export function flyIn(envelope: Element, source: string): void {
  const server = document.getElementById("api-server");
  // The style sheet takes every transition away when there is to be no motion.
  const isStill = parseFloat(getComputedStyle(envelope).transitionDuration) === 0;
  if (!server || isStill) return;
  envelope.getAnimations().forEach((animation) => animation.finish());

  const goal = centreOf(envelope);
  const bar = server.getBoundingClientRect();
  const gate = bar.height > bar.width ? new DOMPoint(centreOf(server).x, goal.y) : new DOMPoint(goal.x, centreOf(server).y);
  const object = document.querySelector(`[data-object="${CSS.escape(source)}"]`);
  const at = (point: DOMPoint): string => `${point.x - goal.x}px ${point.y - goal.y}px`;
  const route = [
    { translate: at(object ? centreOf(object) : gate), scale: 0.4, opacity: 0 },
    { opacity: 1, scale: 1, offset: 0.2 },
    { translate: at(gate), offset: 0.65 },
    { translate: "0 0" },
  ];
  envelope.animate(route, { duration: FLIGHT_MILLISECONDS, easing: "ease-in-out" });
}

/** Dots are drawn a frame after the rest, so that is also when their motion is cut short. */
export function finishMotion(): void {
  const ofDots = new Set(document.querySelector(".has-dots")?.getAnimations({ subtree: true }));
  finish(document.getAnimations().filter((animation) => !ofDots.has(animation)));
  if (ofDots.size > 0) void nextPaint().then(() => finish([...ofDots]));
}

function finish(animations: Animation[]): void {
  // One that has been cancelled in the meantime must not be brought back.
  animations.filter((animation) => animation.playState !== "idle").forEach((animation) => animation.finish());
  // Reading a style makes the browser take those goals in, so that the next motion starts from them.
  void getComputedStyle(document.body).opacity;
}

/** An animation frame's callback runs before the frame is painted, and the task that it queues runs after. */
export function nextPaint(): Promise<void> {
  return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}

/** Scrolls the panel that holds the element. `scrollIntoView` would also move the page around a frame. */
export function reveal(element: Element): void {
  const panel = element.closest(".body");
  if (!panel) return;
  const [inner, outer] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
  panel.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}
