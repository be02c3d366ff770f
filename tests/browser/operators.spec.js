import { asset, expect, test } from "./setpoint.js";

async function openTracker(app) {
  await app.open("#empty");
  await app.role("combobox", "Examples").selectOption("Operator: a tracker, and Owns");
  await expect(app.role("checkbox", "Owns Pod")).toBeChecked();
  await expect(app.manifest).toContainText("fn reconcile");
}

async function settle(app) {
  await app.press("Terminal");
  await app.run("sim settle");
  await app.press("Wiring");
}

test("an owned pod comes back only once Owns is on", async ({ app, page }) => {
  await openTracker(app);
  await app.role("checkbox", "Owns Pod").uncheck();
  await app.write(asset("examples/tracker.rhai").replace("// pod.set_controller", "pod.set_controller"));
  await app.press("Apply");
  await settle(app);
  expect(await app.placeOf("gps-pod")).toContain("tracker/gps");
  const events = app.role("list", "Watch events").getByRole("listitem");

  await app.deletePod();
  await settle(app);
  await expect(events.first()).toContainText("dropped: no watch on Pod");
  await expect(app.pods).toHaveCount(0);

  await app.role("checkbox", "Owns Pod").check();
  await expect(page.getByText("Owns(&corev1.Pod{})")).toBeVisible();
  await settle(app);
  await app.deletePod();
  await expect(events.first()).toContainText(/was deleted.*queued .*gps/);
  await expect(app.controller.getByRole("listitem").filter({ hasText: "Owns Pod" })).toContainText("queued");
  await settle(app);
  await expect(app.readyPods).toHaveCount(1);
});

test("a custom resource without a controller does nothing", async ({ app }) => {
  await app.open("#empty&run=kubectl apply -f mysql-crd.yaml; kubectl apply -f mysql.yaml; sim run 1m");
  await expect(app.cluster).toContainText("no controller");
  await expect(app.pods).toHaveCount(0);
});

test("an operator's pass is rewound, reloaded and shared", async ({ app, visitor }) => {
  await openTracker(app);
  await app.stepUntil(app.pod("gps-pod"));
  await app.press("Back");
  await expect(app.pods).toHaveCount(0);
  await visitor.open(await app.shareLink());
  await app.reload();
  for (const one of [app, visitor]) {
    await expect(one.caption).toContainText("The script asks for 1 write.");
    await one.press("Step");
    await expect(one.pod("gps-pod")).toBeVisible();
  }
});

test("a syntax error shows at its line, and a runtime error is retried", async ({ app }) => {
  await openTracker(app);
  await app.write("fn reconcile(req) {\n  let = 1;\n}\n");
  await expect(app.editor).toContainText("Line 2: Syntax error");
  await app.press("Apply");
  await expect(app.editor).toContainText("Cannot be applied");
  await app.write('fn reconcile(req) {\n\n  throw "no luck";\n}\n');
  await app.press("Apply");
  await app.stepUntil(app.controller.getByRole("img", { name: /^It tries again in/ }));
  await expect(app.editor).toContainText(/Line 3: .*no luck/);
});

for (const [fault, script, explanation] of [
  ["an endless loop", "fn reconcile(req) { loop {} }", /Is there a loop without an end\?/],
  ["endless recursion", "fn reconcile(req) { reconcile(req) }", /Does a function call itself\?/],
  ["a huge string", 'fn reconcile(req) { let s = "x"; loop { s += s; } }', /a value grew too large/],
]) {
  test(`${fault} is stopped with an explanation, and the page still answers`, async ({ app }) => {
    await openTracker(app);
    await app.write(script);
    await app.press("Apply");
    await app.role("combobox", "Speed").selectOption("30×");
    await app.press("Play");
    await expect(app.editor).toContainText(explanation);
    await app.press("Kill node-1", "Pause");
    await expect(app.button("Revive node-1")).toBeVisible();
  });
}

test("a failing test opens its run on the timeline, and the mended script passes", async ({ app }) => {
  await openTracker(app);
  await app.press("Test");
  await expect(app.output).toContainText("tracker-operator leaked. pod/gps-pod was left behind");
  await expect(app.card("tracker/gps")).toBeVisible();
  await app.press("Play");
  await expect(app.card("tracker/gps")).toBeHidden({ timeout: 30_000 });

  await app.write(asset("examples/tracker.rhai").replace("// pod.set_controller", "pod.set_controller"));
  await app.press("Apply");
  await app.run("kubectl apply -f tracker.yaml; sim operator test");
  await expect(app.output).toContainText("converged in all 24 runs");
});

test("a lesson opens when its set-up ends just as the engine's time runs out", async ({ app, page }) => {
  // This clock ends every slice after one turn. It starts anew in each task, so the work never seems long.
  await page.addInitScript(() => {
    let now = 0;
    performance.now = () => {
      queueMicrotask(() => (now = 0));
      return (now += 16);
    };
  });
  await app.open("#lesson=write-the-controller");
  await expect(app.manifest).toContainText("Your line goes here");
});

test("a lesson's reconciler is there in Go and Rust too, to be read and not applied", async ({ app }) => {
  await app.open("#lesson=write-the-controller");
  for (const [language, words] of [["Go", "ctrl.Request"], ["Rust", "kube::Result"]]) {
    await app.press(language);
    await expect(app.manifest).toContainText(words);
    await expect(app.button("Apply")).toBeDisabled();
  }
  await app.expectAccessible();
  await app.press("Rhai");
  await expect(app.manifest).toContainText("Your line goes here");
});
