// Every scene at every size: all pods in view, and nothing overlapping or cut off.
import { PHONE, expect, test } from "./setpoint.js";

const POD = "$(kubectl get pods -o name | head -1)";
const CLEAR = "kubectl delete rc web; sim settle";
const ROLLOUT = `${CLEAR}; kubectl create deployment shop --image=shop:v1 --replicas=6; kubectl expose deployment shop --port=80; sim settle; kubectl set image deployment/shop shop=shop:v2`;

/** The commands that lead to a scene, and how many steps of it to look at. */
const SCENES = {
  "a deletion": [`kubectl delete ${POD} --wait=false`, 5],
  "a relabelling out": [`kubectl label ${POD} app=debug --overwrite`, 7],
  "a relabelling in": [`kubectl label ${POD} app=debug --overwrite; sim settle; kubectl label pod -l app=debug app=web --overwrite`, 6],
  "two RCs": ["sed 's/web/api/' rc.yaml | kubectl apply -f -", 4],
  "a dead node": ["sim node kill node-2", 8],
  "a rollout of six": [ROLLOUT, 14],
  "a StatefulSet": [`${CLEAR}; kubectl apply -f statefulset.yaml`, 8],
  "a Job": [`${CLEAR}; kubectl apply -f job.yaml`, 8],
  "an operator": [`${CLEAR}; kubectl apply -f mysql-crd.yaml; sim operator load mysql.rhai --for=MySQL --owns=Pod; kubectl apply -f mysql.yaml`, 5],
  "40 pods": ["kubectl scale rc web --replicas=40", 4],
  "2,000 pods": [`sim node add ${Array.from({ length: 17 }, (_, index) => `node-${index + 4}`).join(" ")}; kubectl scale rc web --replicas=2000; sim settle`, 0],
};

const SIZES = [
  ["a laptop", 1366, 768, ""],
  ["a small laptop", 1280, 650, ""],
  ["a projector", 1024, 768, "present&"],
  ["a large projector", 1920, 1080, "present&"],
  ["a phone", 390, 844, ""],
  ["a phone on its side", 844, 390, ""],
  ["a tablet", 768, 1024, ""],
  ["a frame", 720, 480, "embed&"],
];

const LESSON_WITH_RUN = `lesson: 1
id: run
title: Run
steps:
  - panels: [controller, cluster, terminal]
    setup: kubectl apply -f rc.yaml; sim settle
    predict: {question: "How many?", choices: [3, 4], answer: 4, pods: app=web}
    say: "Scale it.\\n\\n\`\`\`sh\\nkubectl scale rc web --replicas=4\\n\`\`\`"
    goals: [{text: Four pods are Ready, ready: app=web, is: 4}]
    solution: kubectl scale rc web --replicas=4; sim settle
    why: ${"The loop did the rest. ".repeat(20)}
`;

test.use({ contextOptions: { reducedMotion: "reduce" } });

for (const [device, width, height, mode] of SIZES) {
  test.describe(`on ${device}`, () => {
    test.use({ viewport: { width, height } });

    test("every scene fits at every step", async ({ app }) => {
      test.slow();
      for (const [scene, [commands, steps]] of Object.entries(SCENES)) {
        await app.open(`#${mode}run=${encodeURIComponent(commands)}`);
        await expect(app.button("Stop command")).toBeHidden();
        for (let step = 0; step <= steps; step++) {
          await app.expectAllInView(`${scene}, step ${step}`);
          await app.page.keyboard.press("PageDown");
        }
      }
    });

    test("the room, details and the other languages fit", async ({ app, page }) => {
      for (const language of ["en", "zh", "ko"]) {
        await app.open(`#${mode}lang=${language}&lesson=thermostat`);
        await expect(page.locator("html")).toHaveAttribute("lang", new RegExp(language));
        await expect(page.locator(".room")).toBeVisible();
        await app.expectAllInView(`the room in ${language}`);

        await app.open(`#${mode}lang=${language}&run=sim node kill node-2; sim run 2s`);
        await expect(page.locator("html")).toHaveAttribute("lang", new RegExp(language));
        await app.expectAllInView(`a dead node in ${language}`);
        await page.locator("[data-pod] button").first().press("Enter");
        await expect(page.locator("#details")).toBeVisible();
        await app.expectAllInView(`details in ${language}`);
      }
    });
  });
}

for (const [device, viewport] of [["upright", PHONE.viewport], ["on its side", { width: 844, height: 390 }]]) {
  test.describe(`on a phone ${device}`, () => {
    test.use({ ...PHONE, viewport });

    test("Edit and Why? bring their results into view, beside the board", async ({ app }) => {
      await app.open();
      await app.card(/^rc\/web/).tap();
      await app.button("Edit").tap();
      await expect(app.manifest).toContainText("uid:");
      await expect(app.button("Apply")).toBeInViewport({ ratio: 1 });
      await app.expectAllInView();
      await app.card(/^rc\/web/).tap();
      await app.button("Why?").tap();
      await expect(app.role("list", "Causes")).toBeInViewport();
      await app.expectAllInView();
    });

    test("a lesson's Run and its verdict land in view", async ({ app }) => {
      await app.open();
      await app.openFile("run.yaml", LESSON_WITH_RUN);
      await app.button("4").tap();
      await app.button("Run").tap();
      await expect(app.output.getByText("scaled")).toBeInViewport();
      await app.stepUntil(app.lesson.getByText("Lesson finished"));
      await expect(app.lesson.locator(".verdict")).toBeInViewport({ ratio: 0.9 });
      await app.expectAllInView();
    });
  });
}

for (const [device, width, height, mode] of SIZES) {
  test(`on ${device}, the lesson on labels shows labels`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.open(`#${mode}lesson=labels-decide`);
    await app.role("group", "Predict").getByRole("button").first().click();
    await expect(app.cluster.getByRole("button", { name: "app=web", exact: true })).toHaveCount(3);
    await app.expectAllInView();
  });
}

test("a lesson's place on the 30-minute path keeps clear of Start over", async ({ app }) => {
  await app.open("#lesson=labels-decide&path");
  await app.role("group", "Predict").getByRole("button").first().click();
  await expect(app.button("Start over")).toBeVisible();
  const overhang = await app.lesson.getByText("30-minute path").evaluate((place) => place.scrollWidth - place.clientWidth);
  expect(overhang).toBe(0);
});

test("on a tablet the editor has room for whole lines", async ({ app, page }) => {
  await page.setViewportSize({ width: 768, height: 1024 });
  await app.open();
  await app.press("YAML");
  expect((await app.manifest.boundingBox()).width).toBeGreaterThan(600);
  await expect(app.dial).toBeVisible();
  await app.expectAllInView();
});

for (const [device, width, height, mode] of SIZES) {
  test(`on ${device}, large numbers fit on the dial`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.open(`#${mode}run=kubectl scale rc web --replicas=2000`);
    await app.press("Step", "Step");
    await expect(app.face).toContainText("1997 too few");
    const [face, needle] = [await app.face.boundingBox(), await app.face.locator(".needle").boundingBox()];
    for (const line of await app.face.locator(".reading > :visible").all()) {
      const box = await line.boundingBox();
      expect(box.width).toBeLessThan(face.width * 0.8);
      expect(box.x).toBeGreaterThan(needle.x + needle.width / 2);
    }
  });
}
