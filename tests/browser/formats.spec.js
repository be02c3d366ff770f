// What a release has stored must open in every later one.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./environment.js";
import { expect, test } from "./setpoint.js";

const FOLDER = join(ROOT, "tests/formats");

async function expectWhole(app) {
  await expect(app.button("Revive node-3")).toBeVisible();
  await app.press("rc.yaml");
  await expect(app.manifest).toContainText("an unapplied edit");
  await app.run("sim run 10m; kubectl get rc,deployment");
  await expect(app.output).toContainText(/web\s+3\s+3\s+3.*shop\s+3\/3/s);
}

async function expectPrograms(app) {
  await expect(app.card("service/shop")).toContainText("150 served");
  await app.run("sim run 20s; kubectl exec box -- cat /tmp/said");
  await expect(app.output).toContainText(/one\s+two\s+three/);
}

async function expectWindow(app) {
  await expect(app.role("group", "hpa/shop")).toContainText("holds for");
  await expect(app.card("pvc/data-diary-0")).toContainText("1Gi on node-");
}

/** The later samples are of other clusters. */
const EXPECTATIONS = { "save-1-containers.json": expectPrograms, "link-2.txt": expectPrograms, "link-3.txt": expectWindow };
const expectationFor = (name) => EXPECTATIONS[name] ?? expectWhole;

/** By the first word of a sample's name. */
const OPENERS = {
  async save(app, name, text) {
    await app.openFile(name, text);
    await expectationFor(name)(app);
  },
  async link(app, name, text) {
    await app.open(`#s=${text.trim()}`);
    await expectationFor(name)(app);
  },
  async slot(app, _, text) {
    await app.page.evaluate((slot) => localStorage.setItem("setpoint.save.1-1", slot), text);
    await app.open();
    await app.expectWanted(5);
    await expect(app.manifest).toContainText("an unapplied edit");
  },
  async bookmark(app, _, text) {
    await app.page.evaluate((bookmark) => sessionStorage.setItem("setpoint.bookmark", bookmark), text);
    await app.page.goto("#lesson=thermostat");
    await expect(app.lesson).toContainText("Part 2 of");
  },
  async attempt(app, name, text) {
    await app.openFile(name, text);
    if (name.includes("homework")) return expect(app.lesson).toContainText(/Homework · Part 2 of 2.*A rule was broken/);
    await expect(app.lesson).toContainText("Part 3 of");
    await app.manifest.press("ControlOrMeta+End");
    await expect(app.manifest).toContainText("// mine");
  },
  async lesson(app, name, text) {
    await app.openFile(name, text);
    await app.role("group", "Predict").getByRole("button").first().click();
    await app.press("Show me");
    if (text.includes("holds:")) await app.press("Next", "Show me");
    await expect(app.lesson).toContainText("Lesson finished");
  },
  async assignment(app, name, text) {
    await app.openFile(name, text);
    await app.role("group", "Predict").getByRole("button").first().click();
    await app.run("kubectl scale rc web --replicas=5; sim settle");
    await app.press("Next");
    await app.run("kubectl scale rc web --replicas=2; sim run 30s");
    await app.press("Hand in");
    await expect(app.dialog).toContainText(/Part 1metPart 2met/);
  },
  async submission(app, name, text) {
    await app.openFile(name, text);
    await app.openFile("lesson.yaml", readFileSync(join(FOLDER, "lesson-1-homework.yaml")), ["Add files"]);
    await expect(app.dialog.getByRole("row").last()).toContainText(/김민준.*2 \/ 21 \/ 1/);
  },
  async progress(app, name, text) {
    await app.openFile(name, text);
    await expect(app.dialog.locator(".course").getByRole("img", { name: "Lesson finished" })).toHaveCount(JSON.parse(text).finished.length);
  },
};

for (const name of readdirSync(FOLDER).filter((file) => !file.endsWith(".md"))) {
  test(`the frozen sample ${name} opens`, async ({ app }) => {
    await app.open();
    await OPENERS[name.split("-")[0]](app, name, readFileSync(join(FOLDER, name), "utf8"));
    await expect(app.notice).toBeHidden();
  });
}
