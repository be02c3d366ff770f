// Handling the stage directly, and its motion.
import { expect, test } from "./setpoint.js";

test.beforeEach(({ app }) => app.open());

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 5 });
  await page.mouse.up();
}

const row = (app, name) => app.cluster.getByRole("row", { name });
const countMoving = (page) => page.evaluate(() => document.getAnimations().length);

/** Stops the clock of animations, so that a late frame cannot let them end unseen. Returns what starts it again. */
async function holdMotion(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  return () => devtools.send("Animation.setPlaybackRate", { playbackRate: 1 });
}

test("the knob scales when dragged, by its buttons and by the arrow keys", async ({ app, page }) => {
  const { x, y, width } = await app.face.boundingBox();
  await page.mouse.move(...(await centreOf(app.dial)));
  await page.mouse.down();
  await page.mouse.move(x + width, y + width / 2, { steps: 4 });
  await app.expectWanted(3);
  await page.mouse.up();
  await app.expectWanted(5);
  await expect(app.output.getByText("kubectl scale")).toHaveText(["$ kubectl scale rc web --replicas=5"]);
  await page.keyboard.press("ArrowRight");
  await expect(app.phase).toContainText("Observe");
  await app.press("Turn down");
  await app.expectWanted(4);
  await app.dial.press("ArrowLeft");
  await app.expectWanted(3);
});

test("the face does nothing when clicked", async ({ app, page }) => {
  const { width } = await app.face.boundingBox();
  for (const [x, y] of [[0.5, 0.5], [0.45, 0.55], [0.85, 0.5], [0.15, 0.4]]) await app.face.click({ position: { x: x * width, y: y * width } });
  await page.keyboard.press("ArrowRight");
  await app.expectWanted(3);
  await expect(app.output).toBeEmpty();
});

test("a pod dragged to another row is relabelled, and keeps its element and its node", async ({ app, page }) => {
  const [name] = await app.podNames();
  const [, node] = await app.placeOf(name);
  const element = await app.pod(name).elementHandle();
  await drag(page, await centreOf(app.pod(name)), await centreOf(row(app, /^No owner/)));
  await expect(app.output).toContainText(`kubectl label pod ${name} app=debug --overwrite`);
  expect(await app.placeOf(name)).toEqual(["rc/web", node]);
  await app.press("Step", "Step", "Step");
  expect(await app.placeOf(name)).toEqual(["No owner", node]);

  await app.stillness();
  await drag(page, await centreOf(app.pod(name)), await centreOf(row(app, /^rc\/web/)));
  await app.stepUntil(app.saying("Adopted"));
  expect(await app.placeOf(name)).toEqual(["rc/web", node]);
  expect(await element.evaluate((pod) => pod.isConnected)).toBe(true);
});

test("a pod dragged to another node is refused, and goes back", async ({ app, page }) => {
  const [name, other] = await app.podNames();
  const home = await centreOf(app.pod(name));
  await drag(page, home, await centreOf(app.pod(other)));
  await expect(app.caption).toContainText("Pods never move.");
  await app.stillness();
  expect(await centreOf(app.pod(name))).toEqual(home);
  await expect(app.output).toBeEmpty();
  await expect(app.role("group", `pod/${name}`)).toBeHidden();
});

test("each drag can be done by keys, and from the details", async ({ app }) => {
  const [name] = await app.podNames();
  await app.button(name).press("Shift+ArrowRight");
  await expect(app.caption).toContainText("Pods never move.");
  await app.button(name).press("Shift+ArrowDown");
  await app.stepUntil(app.saying("Released"));
  await app.inspect(name);
  await app.press("Move to rc/web");
  await expect(app.output).toContainText(`kubectl label pod ${name} app=web --overwrite`);
});

test("a chip is edited in place, and shows whether it matches", async ({ app, page }) => {
  const [name] = await app.podNames();
  const chip = app.pod(name).getByRole("button", { name: /^app=/ });
  await expect(chip).toHaveAccessibleDescription("matches");
  await chip.click();
  await page.keyboard.type("no good\n");
  await expect(app.pod(name).getByRole("alert")).toContainText("Not saved: invalid label value");
  await page.keyboard.press("Escape");
  await expect(app.role("textbox", "Value of app")).toBeHidden();
  await expect(chip).toHaveText("app=web");

  await chip.click();
  await page.keyboard.type("debug\n");
  await expect(chip).toHaveText("app=debug");
  await expect(chip).toHaveAccessibleDescription("does not match");
  await expect(app.output.getByText("app=debug")).toHaveCount(1);
});

test("the editor lights the lines in use, but only while its text is live", async ({ app }) => {
  const lit = app.manifest.locator(".cm-in-use");
  await app.deletePod();
  for (const line of ["selector:", "replicas: 3", "template:"]) {
    await app.press("Step");
    await expect(lit.first()).toContainText(line);
  }
  await app.press("Turn up");
  await expect(app.editor).toContainText("Differs from the cluster");
  await app.press("Step");
  await expect(lit).toHaveCount(0);
});

test("the scheduler is followed from its column, and a station opens the whole pass", async ({ app }) => {
  await app.deletePod();
  await app.press("scheduler");
  await app.stepUntil(app.face.filter({ hasText: "node-1" }));
  await app.press("2 Diff");
  await expect(app.role("group", "default-scheduler")).toContainText(/Woken because.*Observe.*would fit.*Diff.*best fit/);
});

test("Step offers to skip a wait", async ({ app }) => {
  await app.run("sim node kill node-2; sim run 2s");
  await app.press(/^Step: skip 00:\d\d$/);
  await expect(app.cluster).toContainText("NotReady");
});

test("the editor and the terminal are resized by pointer and by keys", async ({ app, page }) => {
  const [x, y] = await centreOf(app.role("separator", "Width of the editor"));
  const { width } = await app.editor.boundingBox();
  await drag(page, [x, y], [x + 100, y]);
  expect((await app.editor.boundingBox()).width).toBeGreaterThan(width + 90);
  const { height } = await app.cluster.boundingBox();
  await app.role("separator", "Height of the drawer").press("ArrowUp");
  await expect.poll(async () => (await app.cluster.boundingBox()).height).toBe(height - 32);
  await app.expectAllInView();
});

test("a step moves things for at most 600 ms, and then nothing moves", async ({ app, page }) => {
  await app.deletePod();
  const release = await holdMotion(page);
  for (let step = 0; step < 5; step++) {
    const ends = await page.evaluate(async () => {
      document.getElementById("step").click();
      do await new Promise(requestAnimationFrame);
      while (document.querySelector("main[aria-busy]"));
      return document.getAnimations().map((animation) => animation.effect.getComputedTiming().endTime);
    });
    expect(ends.length).toBeGreaterThan(0);
    expect(Math.max(...ends)).toBeLessThanOrEqual(600);
  }
  await release();
  await expect.poll(() => countMoving(page)).toBe(0);
});

test("a second press finishes the motion of the first at once, and Back plays it in reverse", async ({ app, page }) => {
  await app.deletePod();
  await app.press("Step", "Step", "Step");
  await holdMotion(page);
  const outcome = await page.evaluate(async () => {
    const press = async (selector) => {
      document.querySelector(selector).click();
      do await new Promise(requestAnimationFrame);
      while (document.querySelector("main[aria-busy]"));
      const slide = document.getAnimations().find((one) => one.transitionProperty === "translate" && one.effect.target.dataset.pod);
      return [slide, slide.effect.getKeyframes().map((frame) => frame.translate)];
    };
    const [first, there] = await press("#step");
    const [, back] = await press(".back");
    return { state: first.playState, there, back };
  });
  expect(outcome.state).not.toBe("running");
  expect(outcome.back).toEqual(outcome.there.toReversed());
});

/** Presses Step, and says what its first frame shows. */
function firstFrameOfStep(page) {
  return page.evaluate(async () => {
    // Nothing is left for Yew to draw from before.
    await new Promise((resolve) => setTimeout(resolve, 50));
    document.getElementById("step").click();
    await new Promise(requestAnimationFrame);
    const has = (selector) => document.querySelector(selector) !== null;
    return {
      isBusy: has("main[aria-busy]"),
      lit: [".wire.in.is-now", ".to-diff.is-now", ".to-act.is-now", ".api-server.is-busy"].filter(has),
      pods: document.querySelectorAll("[data-pod]").length,
    };
  });
}

test("a step over many pods sets out in its first frame, and its result follows", async ({ app, page }) => {
  await app.run("kubectl scale rc web --replicas=200");
  await app.press("Step");
  expect(await firstFrameOfStep(page)).toEqual({ isBusy: true, lit: [".to-diff.is-now"], pods: 3 });
  await expect(app.phase).toContainText("Diff");
  await app.drawn();
  expect(await firstFrameOfStep(page)).toEqual({ isBusy: true, lit: [".to-act.is-now"], pods: 3 });
  await expect(app.pods).toHaveCount(200);
  await app.drawn();
  expect((await firstFrameOfStep(page)).lit).toContain(".api-server.is-busy");
  await app.drawn();
  await expect(page.locator(".api-server.is-busy")).toHaveCount(0);
});

test("no press is lost while a step over many pods waits for its first frame", async ({ app, page }) => {
  await app.run("kubectl scale rc web --replicas=200");
  await app.press("Step");
  await page.evaluate(() => [0, 1].forEach(() => document.getElementById("step").click()));
  await expect(app.pods).toHaveCount(200);
  await expect(app.phase).toContainText("Act");
  await app.drawn();
  await app.press("Back");
  await expect(app.pods).toHaveCount(3);
});

test("fast Play has no motion", async ({ app, page }) => {
  await app.role("combobox", "Speed").selectOption("30×");
  await app.press("Play", "Turn up", "Turn up");
  await app.stillness();
  await app.press("Turn down");
  expect(await countMoving(page)).toBe(0);
});

test("the room turns into the board while the loop stays put", async ({ app }) => {
  await app.open("#lesson=thermostat");
  await app.press("Show me", "Next", "Yes, by itself", "Show me");
  await expect(app.button("Next")).toBeVisible();
  const [face, place] = [await app.face.elementHandle(), await app.face.boundingBox()];
  await app.press("Next");
  await expect(app.pods).toHaveCount(3);
  await expect(app.role("img", /^A room/)).toBeHidden();
  expect(await face.boundingBox()).toEqual(place);
});

test("in a small frame, the refusal of a label is wholly in view in the first row and in the last", async ({ app, page }) => {
  const [stray, owned] = await app.podNames();
  await app.run(`kubectl label pod ${stray} app=debug --overwrite; sim settle`);
  await page.setViewportSize({ width: 720, height: 480 });
  for (const name of [owned, stray]) {
    await app.pod(name).getByRole("button", { name: /^app=/ }).click();
    await page.keyboard.type("no good\n");
    await expect(app.pod(name).getByRole("alert")).toBeInViewport({ ratio: 0.99 });
    await page.keyboard.press("Escape");
  }
});
