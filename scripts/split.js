// Splits the page's wasm in dist/ into what the first 30 seconds run, and the rest, which loads once they can begin.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { transformSync } from "esbuild";

import { profileFirstJourney } from "./first-journey.js";

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue", "sign-ext", "mutable-globals"];

/** @type {(program: string, ...words: string[]) => void} */
const binaryen = (program, ...words) => void execFileSync(program, [...FEATURES.map((name) => `--enable-${name}`), ...words], { stdio: "inherit" });

const wasmName = readdirSync("dist").find((name) => /^setpoint-web.*_bg\.wasm$/.test(name)) ?? "";
const [restName, glueName] = ["_rest.wasm", ".js"].map((ending) => wasmName.replace("_bg.wasm", ending));
const [wasm, rest, glue] = [wasmName, restName, glueName].map((name) => join("dist", name));
const scratch = mkdtempSync(join(tmpdir(), "setpoint-"));
const [module, instrumented, profile] = ["glue.mjs", "instrumented.wasm", "profile"].map((name) => join(scratch, name));

copyFileSync(glue, module);
binaryen("wasm-split", "--instrument", wasm, "-o", instrumented);
writeFileSync(profile, await profileFirstJourney(module, instrumented));
binaryen("wasm-split", wasm, "--profile", profile, "-o1", wasm, "-o2", rest);
for (const part of [wasm, rest]) binaryen("wasm-opt", "-Oz", "--converge", "--strip-producers", "--strip-target-features", part, "-o", part);
rmSync(scratch, { recursive: true });

const source = readFileSync(glue, "utf8");
const patched = source.replaceAll("const imports = __wbg_get_imports();", `const imports = setpointHost.defer(__wbg_get_imports(), "${restName}", () => wasm);`);
if (patched === source) throw new Error("wasm-bindgen's glue is not as this script expects");
writeFileSync(glue, transformSync(patched, { minify: true }).code);
