import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./environment.js";
import { asset, expect, test } from "./setpoint.js";

test.beforeEach(({ app }) => app.open());

const fromAnOldBlog = (metadata) => `apiVersion: apps/v1beta2
kind: ReplicaSet
metadata:
\tname: blog
spec:
\treplicas: 2
\ttemplate:
${metadata}
\t\tspec:
\t\t\tcontainers:
\t\t\t- name: blog
\t\t\t  image: nginx
`;

for (const [fault, metadata] of [
  ["labels beside metadata", "\t\tmetadata:\n\t\tlabels:\n\t\t\tapp: blog"],
  ["labels without metadata", "\t\tlabels:\n\t\t\tapp: blog"],
  ["a label beside labels", "\t\tmetadata:\n\t\t\tlabels:\n\t\t\tapp: blog"],
]) {
  test(`a ReplicaSet with tabs, apps/v1beta2 and ${fault} runs after the offered mends alone`, async ({ app }) => {
    await app.press("New file", "Create");
    await app.write(fromAnOldBlog(metadata));
    await expect(app.editor).toContainText("Cannot be applied");
    await app.press("Turn tabs into spaces", "Change to apps/v1", /^Move under /, "Add the selector", "Apply");
    await expect(app.output).toContainText("replicaset.apps/blog created");
    await app.stepUntil(app.readyPods.filter({ hasText: "app=blog" }).nth(1));
  });
}

test("a duplicate key gets a warning, and its line is one click away", async ({ app }) => {
  await app.write(asset("examples/rc.yaml").replace("  selector:", "  replicas: 4\n  selector:"));
  await expect(app.editor).toContainText("replicas is given twice, and kubectl keeps only the last.");
  await app.press("Line 7");
  await expect(app.manifest).toBeFocused();
});

test("Ctrl+Enter applies, and Tab leaves the editor", async ({ app }) => {
  await app.write(asset("examples/rc.yaml").replace("replicas: 3", "replicas: 1"));
  await app.manifest.press("ControlOrMeta+Enter");
  await app.expectWanted(1);
  await app.manifest.press("Tab");
  await expect(app.manifest).not.toBeFocused();
});

test("an opened file can be named with -f, and downloads with its edits", async ({ app }) => {
  await app.openFile("mine.yaml", asset("examples/rs.yaml"));
  await expect(app.manifest).toContainText("kind: ReplicaSet");
  await app.run("kubectl apply -f mine.yaml");
  await expect(app.output).toContainText("replicaset.apps/api created");
  const edited = `# 안녕\n${asset("examples/rs.yaml")}`;
  await app.write(edited);
  expect(await app.download("Download this file")).toEqual({ name: "mine.yaml", text: edited });
});

test("a UTF-16 file with CRLF opens like the clean one", async ({ app }) => {
  await app.openFile("windows.yaml", Buffer.from(`\ufeff${asset("examples/rs.yaml").replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(app.manifest).toContainText("kind: ReplicaSet");
  await app.press("Apply");
  await expect(app.output).toContainText("replicaset.apps/api created");
});

test("files dropped on the editor each get a tab, and the open file is untouched", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([text], name));
    return transfer;
  }, [["one.yaml", asset("examples/rs.yaml")], ["two.yaml", asset("examples/service.yaml")]]);
  await app.manifest.dispatchEvent("drop", { dataTransfer });
  await expect(app.editor.getByRole("button", { name: /\.yaml$/ })).toHaveCount(3);
  for (const [name, kind] of [["one.yaml", "ReplicaSet"], ["two.yaml", "Service"], ["rc.yaml", "ReplicationController"]]) {
    await app.press(name);
    await expect(app.manifest.getByText("kind:")).toHaveCount(1);
    await expect(app.manifest).toContainText(`kind: ${kind}`);
  }
});

test("files closed in a row can each be reopened with their edits, also after a reload", async ({ app }) => {
  await app.write("# my notes\n");
  await app.press("New file", "Create");
  await app.write("# more notes\n");
  await app.press("Close this file", "Close this file");
  await expect(app.manifest).toBeHidden();
  await app.reload();
  for (const [name, text] of [["new.yaml", "# more notes"], ["rc.yaml", "# my notes"]]) {
    await app.press(`Reopen ${name}`);
    await expect(app.manifest).toContainText(text);
  }
});

test("a double click on Apply saves an edit and nothing else, also after a reload", async ({ app }) => {
  await app.run("kubectl edit rc web; sed -i 's/  replicas: 3/  replicas: 1/' rc-web.yaml; kubectl label rc web meanwhile=yes");
  await app.reload();
  await app.button("Apply").dblclick({ delay: 50 });
  await expect(app.output).toContainText("replicationcontroller/web edited");
  await expect(app.editor).toContainText("Differs from the cluster");
  await app.expectWanted(1);
});

const PASTES = join(ROOT, "tests/hard-inputs/pastes");

for (const name of readdirSync(PASTES)) {
  test(`${name} reaches running pods by the mends alone, and a deleted one is replaced`, async ({ app }) => {
    await app.open("#empty");
    await app.press("New file", "Create");
    await app.write(readFileSync(join(PASTES, name), "utf8"));
    await expect(app.editor).toContainText("Cannot be applied");
    for (let mends = 0; mends < 10 && (await app.editor.getByText("Cannot be applied").isVisible()); mends++) {
      await app.editor.locator(".mend").first().click();
    }
    await app.press("Apply");
    await app.run("sim settle");
    await expect(app.readyPods).toHaveCount(2);
    await app.deletePod();
    for (const said of ["labels match: 1", "1 is missing", "1 new pod"]) {
      await app.press("Step");
      await expect(app.caption).toContainText(said);
    }
    await app.stepUntil(app.readyPods.nth(1));
  });
}

test("a file over the limit is refused", async ({ app }) => {
  await app.openFile("huge.yaml", "# padding\n".repeat(400_000));
  await expect(app.notice).toContainText(/Cannot open huge\.yaml.*limit/);
  await expect(app.manifest).toContainText("kind: ReplicationController");
});

test("what is typed while the editor is still on its way arrives where it was clicked", async ({ app, page }) => {
  let arrive;
  const late = new Promise((resolve) => (arrive = resolve));
  await page.route("**/editor.js*", (route) => late.then(() => route.continue()));
  await app.open();
  await app.manifest.locator(".cm-line").nth(3).click({ position: { x: 200, y: 5 } });
  await page.keyboard.type("-shopp");
  await page.keyboard.press("Backspace");
  arrive();
  await expect(app.manifest).toBeEditable();
  await expect(app.manifest).toContainText("name: web-shopspec:");
  await expect(app.editor).not.toContainText("Applied");
});
