import { expect, test } from "./setpoint.js";

const SHOP = "#empty&run=kubectl apply -f deployment.yaml; sim settle";

async function openShop(app) {
  await app.open(SHOP);
  await expect(app.readyPods).toHaveCount(3);
  await app.card(/^deploy.*shop/).click();
}

test("a rollout is stepped, with the Deployment turning two ReplicaSets", async ({ app }) => {
  await openShop(app);
  await app.press(":v2", "Step", "Step");
  await expect(app.caption).toContainText("No ReplicaSet has this template: make one.");
  await expect(app.card("old :v1")).toContainText("has 3, wants 3");
  await app.stepUntil(app.saying("It can't add a pod: 4 of 4 allowed by maxSurge."));
  await app.stepUntil(app.saying(/Turned rs\/shop-\w+ from 3 to 2/));
  await app.stepUntil(app.saying("no old one is in use"));
  await app.run("sim settle");
  await expect(app.readyPods).toHaveCount(3);
  await expect(app.card("old :v1")).toContainText("has 0, wants 0");
  await expect(app.card("new :v2")).toContainText("has 3, wants 3");
});

test("a stuck rollout keeps the old pods, and is undone", async ({ app }) => {
  await openShop(app);
  const before = await app.podNames();
  await app.press(":missing");
  await app.stepUntil(app.saying("It can't remove a pod: maxUnavailable asks for 3 available."));
  await app.stepUntil(app.pods.filter({ hasText: /ErrImagePull|ImagePullBackOff/ }));
  await expect(app.readyPods).toHaveCount(3);
  await app.press("Undo rollout");
  await expect(app.output).toContainText("deployment.apps/shop rolled back");
  await app.stepUntil(app.saying(/from 1 to 0/));
  await app.run("sim settle");
  expect(await app.podNames()).toEqual(before);
});

test("the controller manager shows a stale cache and a queued key, and follows any controller", async ({ app }) => {
  await app.open();
  await app.press("Controllers");
  const row = app.page.getByRole("row", { name: /^replication-controller/ });
  await expect(row).toContainText("web 3/3");
  await app.deletePod();
  await expect(row).toContainText("rc/web ← 1 event");
  await app.role("combobox", "Watch delay").selectOption("30s");
  await app.press("Turn up");
  await expect(app.page.getByText("The cache is 1 event behind")).toBeVisible();
  await app.press("default-scheduler");
  await app.stepUntil(app.saying("is the best fit"));
});

for (const [kind, owner, count] of [
  ["StatefulSet", "statefulset/db", 3],
  ["DaemonSet", "daemonset/logs", 3],
  ["Job", "job/report", 3],
  ["CronJob", "job/", 1],
]) {
  test(`the ${kind} example is applied and stepped to its pods`, async ({ app }) => {
    await app.open("#empty");
    await app.role("combobox", "Examples").selectOption({ label: kind });
    await app.press("Apply");
    await app.stepUntil(app.pods.nth(count - 1));
    expect((await app.placeOf((await app.podNames())[0]))[0]).toContain(owner);
  });
}
