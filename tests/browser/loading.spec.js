import { expect, test } from "./setpoint.js";

test("something meaningful is on screen before the wasm arrives", async ({ app, page }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto("./", { waitUntil: "commit" });
  await expect(page.getByText("A Kubernetes controller is a thermostat.")).toBeVisible();
  release();
  await expect(app.pods).toHaveCount(3);
});

test("the interpreter, the lessons, other languages and the field descriptions are not in the first load", async ({ app, page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await app.open();
  await expect(app.manifest).toBeVisible();
  await app.deletePod();
  await app.press("Step");
  expect(fetched.filter((url) => /setpoint-script|lessons\/|i18n\/|schema\//.test(url))).toEqual([]);
});

test("a browser without WebAssembly gets a message", async ({ page, faults }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("./");
  await expect(page.getByRole("status")).toHaveText("Setpoint needs WebAssembly, which this browser lacks or has switched off.");
  expect(faults.splice(0).filter((fault) => !fault.includes("WebAssembly"))).toEqual([]);
});

test("a wasm that cannot be fetched gets a message", async ({ page, faults }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByRole("status")).toContainText("Setpoint could not start");
  expect(faults.splice(0).filter((fault) => !fault.includes("fetch"))).toEqual([]);
});

test("a lesson that cannot be fetched gets a message, and the playground still works", async ({ app, page }) => {
  await page.route("**/lessons/*", (route) => route.fulfill({ status: 503 }));
  await app.open("#lesson=thermostat");
  await expect(app.notice).toContainText("Could not load lessons/thermostat.yaml");
  await app.press("Dismiss", "Turn up");
  await app.expectWanted(4);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the page says what it needs", async ({ page }) => {
    await page.goto("./");
    await expect(page.locator("noscript p")).toBeVisible();
  });
});

test("a command that comes before the deferred wasm still works", async ({ app, page }) => {
  await page.route("**/*_rest.wasm", (route) => (route.request().resourceType() === "fetch" ? route.abort() : route.continue()));
  await app.open();
  await app.run("kubectl describe rc web");
  await expect(app.output).toContainText("3 current / 3 desired");
});
