import { catalogue, expect, test } from "./setpoint.js";

test("something meaningful is on screen before the wasm arrives", async ({ app, page }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm.xz", (route) => released.then(() => route.continue()));
  await page.goto("./", { waitUntil: "commit" });
  await expect(page.getByText("A Kubernetes controller is a thermostat.")).toBeVisible();
  await expect(page.getByRole("listitem")).toHaveText([/Observe/, /Diff/, /Act/]);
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
  expect(fetched.filter((url) => /setpoint-script|setpoint-markdown|lessons\/|i18n\/|schema\//.test(url))).toEqual([]);
});

test("the splash screen speaks the visitor's language", async ({ page }) => {
  await page.route("**/*.wasm.xz", (route) => route.abort());
  await page.goto("./#lang=ko");
  await expect(page.getByRole("listitem").first()).toContainText(catalogue("ko")["phase.observe"]);
  await expect(page.getByRole("button")).toHaveText(catalogue("ko")["page.retry"]);
});

test("the first screen loads one wasm file", async ({ app, page }) => {
  const fetched = new Set();
  page.on("request", (request) => request.url().includes(".wasm") && fetched.add(request.url()));
  await app.open();
  await app.run("kubectl describe rc web");
  expect(fetched.size).toBe(1);
});

test("a browser without WebAssembly gets a message", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("./");
  await expect(page.getByRole("status")).toHaveText("Setpoint needs WebAssembly, which this browser lacks or has switched off.");
});

test("a browser that could not lay the page out is told which ones can", async ({ page }) => {
  await page.addInitScript(() => (CSS.supports = () => false));
  await page.goto("./");
  await expect(page.getByRole("status")).toContainText("This browser is too old");
});

for (const pattern of ["**/setpoint-web*.wasm.xz", "**/setpoint-web*.js*"]) {
  test(`the page says so when ${pattern} fails, and starts when tried again`, async ({ app, page }) => {
    await page.route(pattern, (route) => route.abort());
    await page.goto("./");
    await expect(page.getByRole("status")).toContainText("Setpoint could not start");
    await page.unroute(pattern);
    await app.press("Try again");
    await expect(app.pods).toHaveCount(3);
  });
}

test("a download that is cut short is reported, and can be tried again", async ({ app, page }) => {
  await page.route("**/*.wasm.xz", async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 300_000) }));
  await page.goto("./");
  await expect(page.getByRole("status")).toContainText("Setpoint could not start");
  await page.unroute("**/*.wasm.xz");
  await app.press("Try again");
  await expect(app.pods).toHaveCount(3);
});

const OPERATOR = "#empty&run=kubectl apply -f mysql-crd.yaml; kubectl apply -f mysql.yaml; sim operator load mysql.rhai; sim settle";

for (const [pattern, address, loaded] of [
  ["**/editor.js*", "#run=vi pod.yaml", (app) => app.manifest],
  ["**/setpoint-script.js*", OPERATOR, (app) => app.pod("orders-0")],
  ["**/setpoint-script_bg.wasm", "#lesson=write-the-controller", (app) => app.button("Show me")],
  ["**/lessons/*", "#lesson=thermostat", (app) => app.lesson],
  ["**/lessons/*", "#lessons", (app) => app.dialog.locator(".course").getByRole("link", { name: "The thermostat" })],
  ["**/i18n/*", "#lang=zh", (app) => app.button(catalogue("zh")["transport.step"])],
  ["**/schema/*", "#run=kubectl explain pods", (app) => app.output.getByText("KIND:")],
]) {
  test(`${pattern} failing at "${address.slice(0, 30)}" is told, can be tried again, and the notice then goes`, async ({ app, page }) => {
    await page.route(pattern, (route) => route.fulfill({ status: 503 }));
    await page.goto(`./${address}`);
    const retry = app.button("Try again").last();
    await expect(app.notice).toContainText("Could not load");
    await retry.click();
    await expect(app.notice).toContainText("Could not load");
    await expect(retry).toBeEnabled();
    await page.unroute(pattern);
    await retry.click();
    await expect(loaded(app)).toBeVisible();
    await expect(app.notice).toBeHidden();
  });
}

test("while saved work waits for the interpreter, the page says so and shows no other cluster", async ({ app, page }) => {
  await app.open();
  await app.role("combobox", "Examples").selectOption("Operator: MySQL with failover");
  await expect(app.role("list", "Watch events")).toBeVisible();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/setpoint-script_bg.wasm", (route) => released.then(() => route.continue()));
  await page.reload();
  await expect(app.caption).toHaveText("Loading what this needs…");
  await expect(app.cluster).toBeHidden();
  release();
  await expect(app.card("mysql/orders")).toBeVisible();
});

test("a lesson whose interpreter has not come offers no editor whose text would not be saved", async ({ app, page }) => {
  await page.route("**/setpoint-script*", (route) => route.abort());
  await page.goto("./#lesson=write-the-controller");
  await expect(app.caption).toContainText("This cannot open until that file has loaded.");
  await expect(app.editor).toBeHidden();
});

test("Escape closes a dialog whose focused button has gone", async ({ app, page }) => {
  await page.route("**/lessons/*", (route) => route.abort());
  await app.open("#lessons");
  await expect(app.dialog.getByRole("button", { name: "Try again" })).toBeVisible();
  await page.unroute("**/lessons/*");
  await app.dialog.getByRole("button", { name: "Try again" }).click();
  await expect(app.dialog.getByRole("button", { name: /^Try/ })).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(app.dialog).toBeHidden();
});

test("a lesson that cannot be fetched gets a message, and the playground still works", async ({ app, page }) => {
  await page.route("**/lessons/*", (route) => route.fulfill({ status: 503 }));
  await page.goto("./#lesson=thermostat");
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
