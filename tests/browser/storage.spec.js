import { Setpoint, asset, expect, test } from "./setpoint.js";

const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const untilSaved = (page) => expect.poll(async () => Object.keys(await stored(page)).join()).toContain("setpoint.save.");

const fillStorage = (page) =>
  page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; ) {
      try {
        localStorage.setItem(`filler${Math.random()}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });

test("a reload restores the cluster, the phase, the files and unapplied edits", async ({ app }) => {
  await app.open();
  await app.deletePod();
  await app.press("Step", "Step", "New file", "Create");
  await app.write(asset("examples/rs.yaml"));
  const pods = await app.podNames();
  await app.reload();
  await expect(app.caption).toContainText("It wants 3 and counted 2");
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
  await fillStorage(page);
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
  await expect(app.caption).toContainText("labels match: 2");
});

for (const [kind, spoil, reason] of [
  ["damaged", (slot) => slot.slice(0, -40), "missing or garbled"],
  ["newer", (slot) => slot.replace(/\|\d+\./, "|99."), "from a newer Setpoint: format 99"],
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

test("deleting old work saves what did not fit, and a second filling is told too", async ({ app, page, context }) => {
  await app.open();
  await app.run("kubectl scale rc web --replicas=30; sim settle");
  await app.press("Reset");
  await expect.poll(async () => Object.keys(await stored(page)).length).toBe(2);
  await fillStorage(page);
  await app.run("kubectl scale rc web --replicas=6; sim settle");
  await expect(app.notice).toContainText("The browser's storage is full");
  await app.press("Saved work");
  await app.button("Delete").last().click();
  await app.press("Close");
  await expect(app.notice).toBeHidden();
  await (await new Setpoint(await context.newPage()).open()).expectWanted(6);

  await fillStorage(page);
  await app.run("kubectl scale rc web --replicas=40; sim settle");
  await expect(app.notice).toContainText("The browser's storage is full");
  const warning = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await warning).type()).toBe("beforeunload");
  await (await warning).accept();
});

test("a large cluster is saved while its tab is in view, and the browser is asked to keep it", async ({ app, page, context }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.wasAsked = true)));
  await app.open("#run=kubectl scale rc web --replicas=2000; sim settle");
  await expect(app.button("Stop command")).toBeHidden({ timeout: 60_000 });
  await app.press("Turn up");
  await untilSaved(page);
  expect(await page.evaluate("wasAsked")).toBe(true);
  await (await new Setpoint(await context.newPage()).open()).expectWanted(2001);
});

test("rows of saved work differ, a double click deletes one, and that can be undone", async ({ app }) => {
  await app.open();
  for (const replicas of [4, 5]) {
    await app.run(`kubectl scale rc web --replicas=${replicas}; sim settle`);
    await app.press("Reset");
  }
  await app.press("Menu", "Saved work");
  const rows = app.dialog.getByRole("listitem");
  await expect(rows).toHaveText([/This tab/, /5 pods.*--replicas=5/, /4 pods.*--replicas=4/]);
  await rows.nth(1).getByRole("button", { name: "Delete" }).dblclick();
  await expect(rows).toHaveText([/This tab/, /Deleted/, /4 pods.*Open/]);
  await app.press("Undo");
  await rows.nth(1).getByRole("button", { name: "Open" }).click();
  await app.expectWanted(5);
  await app.press("Turn up", "Menu", "Saved work");
  await expect(rows).toHaveCount(3);
});

test("another open tab's save cannot be deleted until that tab is closed", async ({ app, context }) => {
  await app.open();
  await app.press("Turn up");
  await untilSaved(app.page);
  const other = await new Setpoint(await context.newPage()).open();
  await other.press("Menu", "Saved work");
  await expect(other.dialog).toContainText("Open in another tab");
  await expect(other.button("Delete")).toBeDisabled();
  await app.page.close();
  await expect(async () => {
    await other.press("Close", "Menu", "Saved work");
    await expect(other.button("Delete")).toBeEnabled({ timeout: 500 });
  }).toPass();
});
