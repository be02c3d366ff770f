// Trunk runs this after a build. It packs the page's wasm with xz, and assets/page/start.ts unpacks it as it arrives.
// Static hosts compress with gzip at best, which leaves the download more than a quarter larger.
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

import lzma from "lzma-native";

const { TRUNK_PROFILE, TRUNK_STAGING_DIR = "dist" } = process.env;
/** @type {(name: string) => string} */
const staged = (name) => join(TRUNK_STAGING_DIR, name);

// While developing, a quick rebuild matters more.
if (TRUNK_PROFILE === "release") {
  const wasm = readdirSync(TRUNK_STAGING_DIR).find((name) => /^setpoint-web.*\.wasm$/.test(name));
  if (!wasm) throw new Error("the build has no wasm for the page");
  const packed = await buffer(lzma.createCompressor({ preset: 6, check: "CHECK_CRC32" }).end(readFileSync(staged(wasm))));
  writeFileSync(staged(`${wasm}.xz`), packed);
  rmSync(staged(wasm));
  writeFileSync(staged("index.html"), readFileSync(staged("index.html"), "utf8").replaceAll(wasm, `${wasm}.xz`));
}
