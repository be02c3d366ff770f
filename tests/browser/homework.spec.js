import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./environment.js";
import { expect, test } from "./setpoint.js";

const sample = (name) => readFileSync(join(ROOT, "tests/formats", name), "utf8");
const LESSON = sample("lesson-1-homework.yaml");
const row = (app, name) => app.dialog.getByRole("row").filter({ hasText: name });

async function drop(page, files) {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

test("a teacher sets a lesson, a student hands it in, and the teacher sees the marks and the run", async ({ app, page, visitor }) => {
  await app.open();
  await app.openFile("lesson.yaml", LESSON);
  await expect(app.lesson).toContainText("Keep serving");
  await app.press("Share", "Set as homework");
  await expect(app.button("Download the assignment")).toBeVisible();
  await app.expectAccessible();
  await visitor.open(await app.role("textbox", "Link").inputValue());

  await visitor.role("group", "Predict").getByRole("button", { name: "5 or more" }).click();
  await expect(visitor.button("Show me")).toBeHidden();
  await visitor.press("Hint");
  await visitor.write((await visitor.manifest.innerText()).replace("replicas: 3", "replicas: 5"));
  await visitor.press("Apply");
  await visitor.reload();
  await visitor.role("combobox", "Speed").selectOption("30×");
  await visitor.press("Play");
  await expect(visitor.lesson).toContainText("Your prediction goes to your teacher: 5 or more");
  await visitor.press("Next");
  await visitor.run("kubectl delete pods --all; sim run 5s");
  await visitor.press("Hand in");
  await expect(visitor.dialog).toContainText(/Part 1met1 hint.*Part 2rule broken/);
  await visitor.role("textbox", "Your name").pressSequentially("<b>Ana</b>");
  await visitor.expectAccessible();
  const link = await visitor.role("textbox", "Link").inputValue();
  const { name, text } = await visitor.download("Download your work");
  expect(name).toBe("keep-serving-b-Ana-b.json");

  await app.dialog.getByRole("button", { name: "Grade homework" }).click();
  await drop(page, { [name]: text, "cut.json": text.slice(0, 300), "notes.txt": "milk, eggs" });
  await app.role("textbox", "A student's link").fill(link);
  await app.press("Add link");
  await expect(row(app, name)).toContainText(/<b>Ana<\/b>.*1 \/ 20 \/ 11metsaid 5 or more\(wrong\)rule broken/);
  await expect(row(app, /link \w{4}/)).toContainText("1 / 2");
  await expect(row(app, "cut.json")).toContainText("This submission is damaged");
  await expect(row(app, "notes.txt")).toContainText("This is not a Setpoint submission.");
  await app.expectAccessible();

  await row(app, name).getByRole("button", { name: "met", exact: true }).click();
  await expect(app.notice).toContainText("<b>Ana</b>, part 1");
  await expect(app.readyPods).toHaveCount(5);
  await expect(app.output).toContainText("kubectl apply -f rc.yaml");
  await app.stepUntil(app.dial.and(page.locator("[aria-valuenow='3']")), () => app.press("Back"));
  const csv = await app.download("Table of grades", "Download CSV");
  expect(csv.text.trim().split("\n")).toHaveLength(5);
});

test("a submission's link opens the table, which waits for its lesson", async ({ app, page, visitor }) => {
  await visitor.open();
  await visitor.openFile("assignment.yaml", sample("assignment-1.yaml"));
  await expect(visitor.lesson).toContainText("Homework");
  await visitor.press("Menu", "Hand in this lesson");
  await visitor.press("Go to part 2");
  await expect(visitor.lesson).toContainText("Go down to two pods");
  await visitor.press("Hand in");
  await visitor.role("textbox", "Your name").fill("Bo");
  await app.open(await visitor.role("textbox", "Link").inputValue());
  await expect(row(app, "Bo")).toContainText('Waiting for the lesson "keep-serving"');
  await drop(page, { "lesson.yaml": LESSON });
  await expect(row(app, "Bo")).toContainText(/0 \/ 2.*not met.*not met/);
  await row(app, "Bo").getByRole("button").last().click();
  await expect(app.notice).toContainText("Missed: There are two pods.");
});

test("an author's mistake is told, and the lesson is in the list after the tab was left", async ({ app }) => {
  await app.open();
  await app.openFile("lesson.yaml", LESSON.replace("say: Change", "say: See [this](#lesson=deployment&part=2). [Change](#chnage)"));
  await expect(app.notice).toContainText('Line 5: The glossary has no term "chnage".');
  await app.role("group", "Predict").getByRole("button").first().click();
  await app.lesson.getByRole("link", { name: "this" }).click();
  await expect(app.lesson).toContainText(/Deployment.*Part 2 of 4/);
  await app.open("#lessons");
  await app.press(/^Keep serving/);
  await expect(app.lesson).toContainText("Change replicas to 5");
});
