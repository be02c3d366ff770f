import { PHONE, expect, test } from "./setpoint.js";

const AUTOSCALED = "#empty&run=kubectl apply -f autoscaler.yaml; sim run 40s";
const SECOND_CACHE = "#empty&run=kubectl apply -f placement.yaml; kubectl scale deploy cache --replicas=1; sim settle; kubectl scale deploy cache --replicas=2";

const bar = (app) => app.role("group", "hpa/shop");
const slider = (app) => bar(app).getByRole("slider");

test("load turns the Deployment up, a drain drops no request, and it cools five minutes after the load ends", async ({ app }) => {
  await app.open(AUTOSCALED);
  await slider(app).fill("6");
  await expect(app.output).toContainText("gets 60 requests a second");
  await app.stepUntil(app.saying("The autoscaler, another thermostat, turns the dial."));
  await expect(bar(app)).toContainText("2 pods×150% used÷50% target=6 needed");
  await expect(app.dial).toHaveAttribute("aria-valuenow", "4");

  await app.run("sim run 2m; kubectl apply -f budget.yaml; sim settle");
  await expect(app.readyPods).toHaveCount(6);
  await app.role("button", "node-1").click();
  await app.press("Drain");
  await expect(app.output).toContainText("node/node-1 drained", { timeout: 30_000 });
  await expect(app.output).toContainText("would violate the pod's disruption budget");
  await expect(app.card("service/shop")).toContainText(" 0 failed");

  await app.run("sim run 1m");
  await slider(app).press("Home");
  await app.run("sim run 4m");
  await expect(bar(app)).toContainText(/holds for 00:[45]\d|holds for 01:00/);
  await expect(app.readyPods).toHaveCount(6);
  await app.run("sim run 70s");
  await expect(app.readyPods).toHaveCount(2);
});

test("the small thermostat puts the autoscaler on the loop, where the knob sets its target", async ({ app }) => {
  await app.open(`${AUTOSCALED}; sim load shop 20; sim run 1m`);
  await bar(app).getByRole("button", { name: /cpu/ }).click();
  await expect(app.dial).toHaveAttribute("aria-valuenow", "50");
  await app.dial.press("ArrowDown");
  await app.run("sim run 50s");
  await expect(bar(app)).toContainText("40% target");
  await expect(app.readyPods).toHaveCount(3);
});

test("the scheduler's Diff shows each node's filters, and a station all the scores", async ({ app }) => {
  await app.open(SECOND_CACHE);
  await app.press("scheduler");
  await app.stepUntil(app.saying("is the best fit"));
  await expect(app.role("columnheader", /node-1/)).toContainText("cpu 25% requested✓ room✗ (anti-)affinity");
  await expect(app.role("columnheader", /node-2/)).toContainText(/✓ \(anti-\)affinity\d+ points/);
  await app.phase.click();
  await expect(app.role("rowheader", "room left × 1")).toBeVisible();
});

test("the buttons still work after the terminal has moved to another namespace", async ({ app }) => {
  await app.open();
  await app.run("kubectl create ns lab; kubectl config set-context --current --namespace=lab");
  const name = await app.deletePod();
  await expect(app.output).toContainText(`pod "${name}" deleted from default namespace`);
});

const SCENES = {
  "an autoscaler that holds, with a budget": `${AUTOSCALED}; sim load shop 80; sim run 2m; sim load shop 10; kubectl apply -f budget.yaml; sim run 30s`,
  "a ballot": `${SECOND_CACHE}; kubectl scale deploy cache --replicas=4; sim settle`,
  "claims": "#empty&run=kubectl apply -f claims.yaml; kubectl apply -f storage-class.yaml; sim run 10s",
};

for (const [name, address] of Object.entries(SCENES)) {
  test(`${name} fits every size and passes axe`, async ({ app, page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await app.open(address);
    await expect(app.readyPods.first()).toBeVisible();
    await expect(app.button("Stop command")).toBeHidden();
    if (name === "a ballot") await app.press("scheduler");
    for (const [width, height] of [[1366, 768], [1024, 768], [720, 480], Object.values(PHONE.viewport)]) {
      await page.setViewportSize({ width, height });
      await app.expectAllInView(`${width}x${height}`);
      await app.expectAccessible();
    }
  });
}
