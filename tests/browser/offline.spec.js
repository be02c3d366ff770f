import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { SITE } from "./environment.js";
import { asset, catalogue, expect, test } from "./setpoint.js";

test.use({ offline: true });

test.beforeEach(async ({ app }, testInfo) => {
  // Alone in a folder, so that it cannot lean on the rest of the site.
  const file = testInfo.outputPath("setpoint.html");
  copyFileSync(join(SITE, "setpoint.html"), file);
  await app.open(pathToFileURL(file).href);
});

test("the single file edits, steps, explains and keeps its work with the network off", async ({ app }) => {
  await app.write(asset("examples/rc.yaml").replace("replicas: 3", "replicas: 4"));
  await app.press("Apply", "Step", "Step");
  await expect(app.caption).toContainText("It wants 4 and counted 3");
  await app.run("kubectl explain pod.spec.nodeName");
  await expect(app.output).toContainText("FIELD: nodeName <string>");
  await app.reload();
  await expect(app.caption).toContainText("It wants 4 and counted 3");
});

test("the single file has the lessons, also in Korean", async ({ app }) => {
  await app.press("Lessons");
  await app.dialog.locator(".course").getByRole("link", { name: "The thermostat" }).click();
  await app.stepUntil(app.button("Next"));
  await app.role("combobox", "Language").selectOption("한국어");
  await expect(app.role("region", catalogue("ko")["lesson.region"])).toContainText("온도 조절기");
});

test("the single file runs an operator", async ({ app }) => {
  await app.role("combobox", "Examples").selectOption("Operator: a tracker, and Owns");
  await expect(app.manifest).toContainText("fn reconcile");
  await expect(app.role("list", "Watch events")).toBeVisible();
  await app.stepUntil(app.pod("gps-pod"));
});
