import { Setpoint, asset, expect, test } from "./setpoint.js";

const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const untilSaved = (page) => expect.poll(async () => Object.keys(await stored(page)).join()).toContain("setpoint.save.");

test("a reload restores the cluster, the phase, the files and unapplied edits", async ({ app }) => {
  await app.open();
  await app.deletePod();
  await app.press("Step", "Step", "New file", "Create");
  await app.write(asset("examples/rs.yaml"));
  const pods = await app.podNames();
  await app.reload();
  await expect(app.phase).toContainText("3 − 2 = 1 missing.");
  expect(await app.podNames()).toEqual(pods);
  await expect(app.manifest).toContainText("kind: ReplicaSet");
  await expect(app.editor).toContainText("Differs from the cluster");
  await expect(app.button("rc.yaml")).toBeVisible();
});

test("an exported save opens in another profile", async ({ app, visitor }) => {
  await app.open();
  await app.run("kubectl scale rc web --replicas=5; sim settle");
  const { name, text } = await app.download("Menu", "Export a save file");
  expect(JSON.parse(text)).toMatchObject({ format: "setpoint-save", version: 1 });
  await visitor.open();
  await visitor.openFile(name, text);
  await visitor.expectWanted(5);
  expect(await visitor.podNames()).toEqual(await app.podNames());
});

test("two tabs keep their own work", async ({ app, context }) => {
  await app.open();
  await app.press("Turn up");
  await untilSaved(app.page);
  const other = await new Setpoint(await context.newPage()).open();
  await other.expectWanted(4);
  await other.run("kubectl scale rc web --replicas=1");
  await app.press("Turn up");
  await other.reload();
  await app.reload();
  await other.expectWanted(1);
  await app.expectWanted(5);
});

test("the work from before a Reset is under Saved work", async ({ app }) => {
  await app.open();
  await app.press("Turn up", "Reset");
  await app.expectWanted(3);
  await app.press("Menu", "Saved work", "Open");
  await app.expectWanted(4);
});

test("full storage gets a message, and what was stored is left alone", async ({ app, page }) => {
  await app.open();
  await app.press("Turn up");
  await untilSaved(page);
  const before = await stored(page);
  await page.evaluate(() => {
    for (let size = 1 << 23, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.run("kubectl scale rc web --replicas=9; sim settle");
  await expect(app.notice).toContainText("The browser's storage is full");
  for (const [key, value] of Object.entries(before)) expect(await page.evaluate((name) => localStorage.getItem(name), key)).toBe(value);
  expect((await app.download("Menu", "Export a save file")).text).toContain('"replicas":9');
});

test("blocked storage gets a message, and the page still works", async ({ app, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await app.open();
  await expect(app.notice).toContainText("The browser's storage is blocked");
  await app.deletePod();
  await app.press("Step");
  await expect(app.phase).toContainText("Counts 2 pods");
});

for (const [kind, spoil, reason] of [
  ["damaged", (slot) => slot.slice(0, -40), "missing or garbled"],
  ["newer", (slot) => slot.replace("|1.", "|2."), "from a newer Setpoint: format 2"],
]) {
  test(`a ${kind} save in storage gets a message, and is left alone`, async ({ app, page }) => {
    await app.open();
    await app.press("Turn up");
    await untilSaved(page);
    const [key, slot] = Object.entries(await stored(page)).find(([name]) => name.startsWith("setpoint.save."));
    await page.evaluate((entry) => localStorage.setItem(...entry), [key, spoil(slot)]);
    await app.reload();
    await expect(app.notice).toContainText("Your saved work could not be opened");
    await expect(app.notice).toContainText(reason);
    await app.press("Turn down");
    await app.reload();
    await app.expectWanted(2);
    expect((await stored(page))[key]).toBe(spoil(slot));
  });
}

test("a damaged or newer save file is refused, and the cluster stays", async ({ app }) => {
  await app.open();
  const { text } = await app.download("Menu", "Export a save file");
  await app.press("Turn up");
  await app.openFile("half.json", text.slice(0, text.length / 2));
  await expect(app.notice).toContainText("Cannot open half.json. This save is damaged");
  await app.openFile("future.json", text.replace('"version":1', '"version":99'));
  await expect(app.notice).toContainText("Cannot open future.json. This is from a newer Setpoint: format 99");
  await app.expectWanted(4);
});

test("after a crash the page says so, and offers the last save", async ({ app, page, faults }) => {
  await app.open();
  await app.press("Turn up");
  await untilSaved(page);
  // No input is known to crash the engine, but Yew panics when the browser will not set an attribute.
  await page.evaluate(() => {
    const { setAttribute } = Element.prototype;
    Element.prototype.setAttribute = () => {
      Element.prototype.setAttribute = setAttribute;
      throw new Error("out of attributes");
    };
  });
  await app.press("Add node");
  await expect(app.notice).toContainText("Setpoint has stopped because of a bug.");
  await expect(app.button("Step")).toBeHidden();
  expect((await app.download("Download the last save")).text).toContain('"replicas":4');
  await app.press("Reload the last save");
  await app.expectWanted(4);
  expect(faults.splice(0)).toContain("uncaught: unreachable");
});

test("a reload while rewound keeps the later work", async ({ app }) => {
  await app.open();
  await app.press("Turn up", "Turn up", "Back", "Back");
  await app.expectWanted(3);
  await app.reload();
  await app.expectWanted(3);
  await expect(app.notice).toContainText("What came after it is under Menu → Saved work.");
  await app.press("Menu", "Saved work", "Open");
  await app.expectWanted(5);
});
