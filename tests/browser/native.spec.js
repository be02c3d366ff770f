// The page and the native tool are one engine.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./environment.js";
import { expect, test } from "./setpoint.js";

const EXAMPLES = ["rc", "service", "deployment", "statefulset", "daemonset", "job", "cronjob", "mysql-crd", "mysql"];
const COMMANDS = [
  ...EXAMPLES.map((name) => `kubectl apply -f ${name}.yaml`),
  "sim operator load mysql.rhai --owns=Pod",
  "kubectl run bad --image=web:crash",
  "sim run 20s",
  "sim watch-delay 3s",
  "kubectl scale rc web --replicas=40",
  "kubectl set image deployment/shop shop=shop:v2",
  "sim run 30s",
  "sim node kill node-2",
  "sim controller restart replicaset",
  "sim run 8m",
  "kubectl scale rc web --replicas=7",
  "sim run 1m",
];

test("the same commands give the same cluster natively and in wasm", async ({ app }) => {
  const state = test.info().outputPath("lab.json");
  const native = (command) => ["exec", "--state", state, "--", ...command.split(" ")];
  for (const command of COMMANDS) execFileSync(join(ROOT, "target/debug/setpoint"), native(command), { cwd: join(ROOT, "assets/examples") });

  await app.open("#empty");
  await app.run(COMMANDS.join("\n"));
  const { cluster } = JSON.parse((await app.download("Menu", "Export a save file")).text);
  expect(cluster.objects.length).toBeGreaterThan(100);
  expect(cluster).toEqual(JSON.parse(readFileSync(state, "utf8")).cluster);
});
