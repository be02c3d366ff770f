import { PHONE, expect, test } from "./setpoint.js";

const SHOP = "#empty&run=kubectl apply -f shop.yaml; sim settle";
const PROBE = `kubectl patch deploy shop -p '{"spec":{"template":{"spec":{"containers":[{"name":"shop","readinessProbe":{"httpGet":{"port":80}}}]}}}}'`;

async function rollOutSlowShop(app, preparation) {
  await app.open(SHOP);
  await expect(app.readyPods).toHaveCount(3);
  await app.run(preparation);
  await app.press("Send requests");
  await app.card(/^deploy.*shop/).click();
  await app.press(":slow");
  await app.run("sim run 10s");
}

test("a rollout to a slow image drops requests, and the stage says why", async ({ app, page }) => {
  await rollOutSlowShop(app, "sim settle");
  await expect(app.caption).toContainText("With no readinessProbe, running counts as Ready.");
  await expect(app.card("service/shop")).toContainText(/[1-9]\d+ failed/);
  await expect(page.locator(".streams .is-failing")).toHaveCount(3);
  await expect(app.role("img", "Requests failed here")).toBeVisible();
});

test("with a readiness probe the same rollout drops none", async ({ app, page }) => {
  await rollOutSlowShop(app, `${PROBE}; sim run 30s`);
  await expect(app.caption).toContainText("runs, but is not Ready");
  await expect(page.locator(".streams i")).toHaveCount(3);
  await app.run("sim run 2m");
  await expect(app.card("new :slow")).toContainText("has 3, wants 3");
  await expect(app.card("service/shop")).toContainText(" 0 failed");
});

test("Play keeps requests flowing in a cluster that is at rest", async ({ app }) => {
  await app.open(SHOP);
  await app.press("Send requests", "Play");
  await expect(app.card("service/shop")).toContainText(/[2-9]0 served/);
});

test("a pod's details show its probes and its log, and can make it unhealthy", async ({ app }) => {
  await app.open(SHOP);
  await app.run(`${PROBE}; sim run 30s`);
  const details = await app.inspect((await app.podNames())[0]);
  await expect(details).toContainText("readinessProbe: passes");
  await app.press("Make unhealthy");
  await app.run("sim run 40s");
  await expect(details).toContainText("failed 3/3: HTTP probe failed with statuscode: 500");
  await expect(app.card("service/shop")).toContainText("2 endpoints");
  await app.press("Logs");
  await expect(details).toContainText("the shop is open");
});

test("the terminal becomes a container's shell until exit", async ({ app }) => {
  await app.open(SHOP);
  await app.enter("kubectl run try -it --rm --image=busybox --restart=Never");
  await expect(app.terminal).toHaveAttribute("placeholder", /typing in a container/);
  await app.enter("wget -qO- shop");
  await expect(app.output).toContainText("Hello from shop-");
  await app.enter("exit");
  await expect(app.output).toContainText('pod "try" deleted');
});

for (const viewport of [{ width: 1366, height: 768 }, PHONE.viewport]) {
  test(`failing requests and a crash loop fit and pass axe at ${viewport.width} px`, async ({ app, page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.setViewportSize(viewport);
    await app.open(`${SHOP}; sim load shop 10; kubectl run bad --image=busybox; kubectl set image deploy/shop shop=shop:slow; sim run 12s`);
    await expect(app.caption).toContainText("Requests fail");
    await app.expectAllInView();
    await app.inspect("bad");
    await app.press("Logs");
    await app.expectAccessible();
  });
}
