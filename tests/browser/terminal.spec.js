import { asset, expect, test } from "./setpoint.js";

test.beforeEach(({ app }) => app.open());

test("the arrow keys go through the history and return to the half-typed line", async ({ app }) => {
  await app.run("kubectl get nodes");
  await app.run("kubectl get rc");
  await app.terminal.fill("kubectl desc");
  for (const [key, line] of [["ArrowUp", "kubectl get rc"], ["ArrowUp", "kubectl get nodes"], ["ArrowDown", "kubectl get rc"], ["ArrowDown", "kubectl desc"]]) {
    await app.terminal.press(key);
    await expect(app.terminal).toHaveValue(line);
  }
});

test("the terminal takes room from the stage only for an answer of more than a line", async ({ app }) => {
  const height = async () => (await app.cluster.boundingBox()).height;
  const before = await height();
  await app.run("kubectl scale rc web --replicas=4");
  expect(await height()).toBe(before);
  await app.run("kubectl get pods");
  await expect.poll(height).toBeLessThan(before);
});

test("Tab completes verbs, flags and live names, and leaves an empty line", async ({ app }) => {
  const [pod] = await app.podNames();
  for (const line of ["kubectl describe ", "kubectl get pods --show-labels ", `kubectl delete pod ${pod} `]) {
    await app.terminal.fill(line.slice(0, -2));
    await app.terminal.press("Tab");
    await expect(app.terminal).toHaveValue(line);
  }
  await app.terminal.fill("kubectl cordon node-");
  await app.terminal.press("Tab");
  await expect(app.output).toContainText("node-1 node-2 node-3");
  await app.terminal.fill("");
  await app.terminal.press("Tab");
  await expect(app.terminal).not.toBeFocused();
});

test("k stands for kubectl", async ({ app }) => {
  await app.run("k get rc");
  await expect(app.output).toContainText(/DESIRED\s+CURRENT\s+READY\s+AGE\s+web\s+3\s+3\s+3/);
});

test("a heredoc and a continued line are typed one line at a time", async ({ app, page }) => {
  await app.terminal.focus();
  await page.keyboard.type("kubectl apply -f - <<EOF\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: typed\nEOF\n");
  await expect(app.output).toContainText("configmap/typed created");
  await page.keyboard.type("kubectl scale rc web \\\n  --replicas=4\n");
  await app.expectWanted(4);
});

test("several pasted lines run with or without their prompts", async ({ app }) => {
  await app.run("$ kubectl create namespace one\n$ kubectl create namespace two");
  await app.run("kubectl create namespace three\nkubectl create namespace four");
  await expect(app.output).toContainText(/one created.*two created.*three created.*four created/s);
  await expect(app.output).not.toContainText("error");
});

test("get -w reports changes while the page is used, until Ctrl-C", async ({ app }) => {
  await app.enter("kubectl get pods -w");
  await expect(app.button("Stop command")).toBeVisible();
  await app.press("Turn up");
  await app.stepUntil(app.output.filter({ hasText: /Pending.*ContainerCreating.*Running/s }));
  await app.terminal.press("Control+c");
  await expect(app.output).toContainText("^C");
  await expect(app.button("Stop command")).toBeHidden();
});

test("a command that cannot end says so, and Ctrl-C stops it or clears the line", async ({ app }) => {
  await app.enter("sim node kill node-1; kubectl delete pods --field-selector spec.nodeName=node-1");
  await expect(app.output).toContainText("Still waiting, and time alone will not end it.");
  await app.terminal.press("Control+c");
  await expect(app.button("Stop command")).toBeHidden();
  await app.terminal.fill("kubectl get");
  await app.terminal.press("Control+c");
  await expect(app.terminal).toHaveValue("");
});

test("kubectl edit opens the object in the editor, and Apply ends the edit", async ({ app }) => {
  await app.run("kubectl edit rc web");
  await expect(app.output).toContainText("in the editor, then press Apply");
  await app.reachForEditor();
  await app.manifest.getByText("replicas: 3").first().click();
  await app.page.keyboard.press("End");
  await app.page.keyboard.press("Backspace");
  await app.page.keyboard.type("2");
  await app.press("Apply");
  await expect(app.output).toContainText("replicationcontroller/web edited");
  await app.expectWanted(2);
  await expect(app.editor.getByRole("button", { name: /\.yaml$/ })).toHaveText(["rc.yaml"]);
});

test("kubectl explain describes a field", async ({ app }) => {
  await app.run("kubectl explain rs.spec.replicas");
  await expect(app.output).toContainText(/FIELD: replicas <integer>.*number of desired/s);
});

test("an unknown flag, and a program, a command and a kind that are not simulated each say so", async ({ app }) => {
  const [pod] = await app.podNames();
  const ingressClass = asset("examples/service.yaml").replace("v1", "networking.k8s.io/v1").replace("Service", "IngressClass");
  for (const [command, answer] of [
    [`kubectl exec ${pod} -- top`, "Setpoint does not simulate the program top"],
    [`kubectl debug ${pod}`, "'kubectl debug' is real, but Setpoint does not simulate it."],
    ["kubectl get pods --nonsense", "unknown flag: --nonsense"],
    [`kubectl apply -f - <<EOF\n${ingressClass}EOF`, "IngressClass is a real kind, but Setpoint does not simulate it."],
  ]) {
    await app.run(`clear\n${command}`);
    await expect(app.output).toContainText(answer);
  }
});

test("an open quote says what it waits for, and can be cancelled", async ({ app, page }) => {
  await app.enter("echo 'open");
  await expect(page.getByText("Nothing runs until you type the closing '.")).toBeVisible();
  await app.press("Cancel");
  await page.keyboard.type("kubectl get rc\n");
  await expect(app.output).toContainText("DESIRED");
});
