import { PHONE, Setpoint, asset, expect, test } from "./setpoint.js";

const OWN_LESSON = `lesson: 1
id: four
title: Four pods
steps:
  - panels: [controller, cluster]
    setup: |
      kubectl apply -f rc.yaml
      sim settle
    say: Ask for **four** pods.
    goals:
      - text: Pods
        pods: app=web
        is: 4
    hints: [Look at the dial., Press its plus.]
    solution: |
      kubectl scale rc web --replicas=4
      sim settle
    why: The loop did the rest.
`;

const choice = (app, name) => app.role("group", "Predict").getByRole("button", { name, exact: true });
const onward = (app) => app.button("Next").or(app.lesson.getByText("Lesson finished"));

test("lesson 1 is finished by keyboard alone", async ({ app, page }) => {
  const activate = async (control) => {
    await expect(control).toBeVisible();
    for (let tabs = 0; tabs < 80 && !(await control.evaluate((element) => element === document.activeElement)); tabs++) await page.keyboard.press("Tab");
    await expect(control).toBeFocused();
    await page.keyboard.press("Enter");
  };
  const stepOn = () => app.stepUntil(onward(app), () => page.keyboard.press("PageDown"));
  await app.open();
  await activate(app.button("Lessons"));
  await activate(app.dialog.locator(".course").getByRole("link", { name: "The thermostat" }));
  await expect(app.role("img", "A room at 29°. The cooling is off.")).toBeVisible();
  await expect(app.editor).toBeHidden();
  await stepOn();
  await expect(app.role("img", /The cooling is on/)).toBeVisible();
  await activate(app.button("Next"));
  await activate(choice(app, "Yes, by itself"));
  await stepOn();
  await expect(app.lesson).toContainText("You were right: Yes, by itself");
  await activate(app.button("Next"));
  await activate(choice(app, "2"));
  await activate(app.button(`Delete pod ${(await app.podNames())[0]}`));
  await stepOn();
  await expect(app.lesson).toContainText('You said "2". The answer: 3');
  await activate(app.button("Next"));
  await expect(app.lesson).toContainText("Part 4 of 4");
  await activate(app.button("Turn up"));
  await activate(app.button("Turn up"));
  await stepOn();
  await expect(app.lesson).toContainText("Lesson finished");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the lesson on labels is finished", async ({ app }) => {
    await app.open("#lesson=labels-decide");
    for (const [answer, pod, label] of [["3", /^web/, "type=special"], ["4", /^web/, "app=debug"], ["3", /^stray/, "app=web"], ["web 3, api 2", /^web/, "app=api"]]) {
      await choice(app, answer).tap();
      await app.inspect((await app.podNames()).find((name) => pod.test(name)));
      await app.role("textbox", "New label").fill(label);
      await app.button("Add label").tap();
      await app.stepUntil(onward(app));
      await expect(app.lesson).toContainText(`You were right: ${answer}`);
      if (label !== "app=api") await app.button("Next").tap();
    }
    await expect(app.lesson).toContainText("Lesson finished");
  });
});

test("the lesson on Deployments is finished", async ({ app }) => {
  await app.open("#lesson=deployment");
  await choice(app, "3").click();
  await app.press("Run");
  await app.stepUntil(onward(app));
  await app.press("Next");
  await choice(app, "2").click();
  await app.press("Run");
  await app.stepUntil(onward(app));
  await app.press("Next");
  await choice(app, "3 old pods and 1 broken one").click();
  await app.press("Run", "Next");
  await choice(app, "0").click();
  await app.press("Run");
  await app.stepUntil(onward(app));
  await expect(app.lesson).toContainText(/You were right: 0.*Lesson finished/);
});

test("the lesson on CRDs is finished, and its progress is kept, exported and imported", async ({ app, visitor }) => {
  await app.open("#lesson=crd-is-only-a-word");
  await choice(app, "It is refused").click();
  await app.press("Apply", "Next");
  await expect(app.manifest).toContainText("CustomResourceDefinition");
  await app.press("Apply", "Next");
  await choice(app, "0").click();
  await app.press("Run", "Next");
  await choice(app, "2").click();
  await app.write(asset("examples/mysql.yaml").replace("replicas: 2", "replicas: 9"));
  await app.press("Apply");
  await expect(app.lesson).toContainText("Lesson finished");

  await app.open("#lessons");
  await expect(app.dialog).toContainText("1 of 37 finished");
  const { name, text } = await app.download("Export progress");
  await visitor.open("#lessons");
  await expect(visitor.dialog).toContainText("0 of 37 finished");
  await visitor.openFile(name, text, ["Open progress or a lesson"]);
  await expect(visitor.dialog.getByRole("link", { name: "Lesson finished" })).toContainText("A CRD is only a word");
});

test("a glossary term is explained where it stands", async ({ app }) => {
  await app.open("#lesson=labels-decide");
  await app.lesson.getByRole("button", { name: "label", exact: true }).click();
  await expect(app.lesson.getByRole("note")).toHaveText("A key and a value on an object, such as app=web.");
});

test("leaving a lesson returns to the playground as it was", async ({ app }) => {
  await app.open();
  await app.press("Turn up", "Lessons");
  await app.dialog.locator(".course").getByRole("link", { name: "Labels decide" }).click();
  await app.expectWanted(3);
  await app.press("Leave the lesson");
  await app.expectWanted(4);
});

test("a lesson file gives hints one at a time, shows its solution, restarts and carries on into the playground", async ({ app }) => {
  await app.open();
  await app.openFile("four.yaml", OWN_LESSON);
  await expect(app.lesson).toContainText("now 3, should be 4");
  await app.press("Hint");
  await expect(app.lesson).toContainText("Look at the dial.");
  await expect(app.lesson).not.toContainText("Press its plus.");
  await app.press("Hint");
  await expect(app.button("Hint")).toBeDisabled();
  await app.press("Show me");
  await expect(app.role("img", "Met")).toBeVisible();
  await app.press("Reset");
  await expect(app.role("img", "Not met yet")).toBeVisible();
  await app.press("Turn up");
  await app.stepUntil(onward(app));
  await app.press("Keep playing with this cluster");
  await expect(app.lesson).toBeHidden();
  await app.reload();
  await expect(app.pods).toHaveCount(4);
});

test("a lesson file is shared by link", async ({ app, visitor }) => {
  await app.open();
  await app.openFile("four.yaml", OWN_LESSON);
  await expect(app.lesson).toBeVisible();
  await visitor.open(await app.shareLink());
  await expect(visitor.lesson).toContainText(/Four pods.*Ask for four pods\./);
});

test("a faulty lesson file is refused with its line, and an unknown lesson by its name", async ({ app }) => {
  await app.open("#lesson=nonesuch");
  await expect(app.notice).toContainText('There is no lesson called "nonesuch".');
  await app.openFile("four.yaml", OWN_LESSON.replace("hints:", "hnits:"));
  await expect(app.notice).toContainText(/Cannot open four\.yaml\. Line 14: .*hnits/);
});

test("Save as lesson drafts a lesson that someone else can finish", async ({ app, visitor }) => {
  await app.open();
  await app.press("Menu", "Save as lesson");
  await expect(app.notice).toContainText("Do something first.");
  await app.run("kubectl scale rc web --replicas=5; sim settle");
  const { name, text } = await app.download("Menu", "Save as lesson");
  await visitor.open();
  await visitor.openFile(name, text);
  await expect(visitor.lesson).toContainText(/spec.replicas of rc\/web is 5 now 3, should be 5/);
  await visitor.press("Show me");
  await expect(visitor.lesson).toContainText("Lesson finished");
});

test("a reload keeps the learner's place in a lesson", async ({ app }) => {
  await app.open("#lesson=thermostat");
  await app.press("Step", "Step", "Step", "Next");
  await expect(app.lesson).toContainText("Part 2 of 4");
  await app.reload();
  await expect(app.lesson).toContainText("Part 2 of 4");
  await app.expectWanted(26);
});

test("a script and the part reached outlive a reload in fast Play, and the closing of the tab", async ({ app, page, context }) => {
  await app.open("#lesson=write-the-controller");
  await app.press("Show me", "Next");
  await choice(app, "3").click();
  await app.press("Show me", "Next");
  // A script that always fails is retried for ever, which keeps Play busy.
  await app.write('fn reconcile(req) { throw "mine"; }\n');
  await app.role("combobox", "Speed").selectOption("30×");
  await app.press("Apply", "Play");
  await app.manifest.pressSequentially("// the last words");
  await app.reload();
  await expect(app.lesson).toContainText("Part 3 of");
  await expect(app.manifest).toContainText("// the last words");
  await page.close();

  const later = await new Setpoint(await context.newPage()).open("#lessons");
  await later.dialog.getByRole("link", { name: /Write the controller Part 3 of/ }).click();
  await expect(later.manifest).toContainText("// the last words");
  await later.press("Reset", "Bring back your earlier db.rhai");
  await expect(later.manifest).toContainText("// the last words");
});

test("the 30-minute path skips to its next lesson, also after a reload, and the course does not", async ({ app }) => {
  const finish = async () => {
    await app.lesson.getByRole("group").getByRole("button").first().click();
    await app.press("Show me");
    await app.role("link", "Next lesson").click({ timeout: 30_000 });
  };
  await app.open("#lessons");
  await app.role("navigation", "New here? The core in 30 minutes").getByRole("link", { name: "Be the controller" }).click();
  await expect(app.lesson).toContainText("30-minute path, 2 of 6");
  await app.open("#lesson=be-the-controller&part=4&path");
  await app.reload();
  await finish();
  await expect(app.lesson).toContainText("Three parts");
  await expect(app.lesson).toContainText("30-minute path, 3 of 6");

  await app.open("#lesson=be-the-controller&part=4");
  await finish();
  await expect(app.lesson).toContainText("Open the window");
});

test("each link of the class plan opens its scene", async ({ app }) => {
  test.slow();
  const fragments = [...asset("../docs/teaching.md").matchAll(/:8080\/(#lesson=[^)]+)\)/g)].map((link) => link[1]);
  expect(fragments.length).toBeGreaterThan(8);
  for (const fragment of fragments) {
    await app.open(fragment);
    const title = /^title:[^]*?en: ([^,\n]+)/m.exec(asset(`lessons/${/lesson=([\w-]+)/.exec(fragment)[1]}.yaml`))[1];
    await expect(app.lesson).toContainText(title.replaceAll('"', ""));
    await app.expectAllInView(fragment);
  }
});

test("kubectl edit calls up the editor in a part that has only the terminal", async ({ app }) => {
  const lesson = "lesson: 1\nid: a\ntitle: A\nsteps:\n  - {say: Edit it, panels: [cluster, terminal], setup: kubectl apply -f rc.yaml}\n";
  await app.open();
  await app.openFile("a.yaml", lesson);
  await expect(app.lesson).toContainText("Edit it");
  await app.run("kubectl edit rc web");
  await expect(app.manifest).toContainText("kind: ReplicationController");
});

for (const lesson of ["two-hands-on-one-dial", "data-outlives-the-pod", "pods-stay-pending", "the-endless-drain"]) {
  test(`the crowded board of ${lesson} fits a phone, with and without details`, async ({ app, page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await app.open(`#lesson=${lesson}`);
    await expect(app.lesson).toBeVisible();
    await app.expectAllInView("the task");
    await app.cluster.getByRole("button", { name: "node-2", exact: true }).click();
    await expect(app.role("group", "node/node-2")).toBeVisible();
    await app.expectAllInView("the details");
    await app.press("Step");
    await expect(app.lesson).toBeVisible();
  });
}
