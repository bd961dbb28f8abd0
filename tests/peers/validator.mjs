// Has the command write every kind of .glb, and the Khronos validator judge each.
// usage: node validator.mjs SINEW FOLDER_WITH_NODE_MODULES HAS_ASSIMP
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const [sinew, modules, hasAssimp] = process.argv.slice(2);
const root = path.resolve(fileURLToPath(import.meta.url), "../../..");
const shared = process.env.SINEW_SHARED_DIR || path.join(root, "../shared");

if (!fs.existsSync(path.join(modules, "node_modules/gltf-validator"))) {
  console.log("skipped: gltf-validator is absent; ./run test --all installs it");
  process.exit(77);
}
const validator = createRequire(path.resolve(modules, "index.js"))("gltf-validator");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "sinew-validator-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

function filesUnder(top, pattern) {
  return fs.readdirSync(top, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(top, entry.name);
    return entry.isDirectory() ? filesUnder(file, pattern) : pattern.test(file) ? [file] : [];
  });
}

let checked = 0;
let failed = 0;

async function validate(file, label) {
  const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
  checked++;
  failed += issues.numErrors > 0;
  for (const error of issues.messages.filter((message) => message.severity === 0).slice(0, 3)) {
    console.log(`${label}: ${error.pointer}: ${error.code}: ${error.message}`);
  }
}

function run(...words) {
  const result = spawnSync(sinew, words, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (result.status !== 0) {
    throw new Error(`sinew ${words.join(" ")}: ${result.stderr}`);
  }
  return result.stdout;
}

const out = path.join(folder, "out.glb");

async function check(...words) {
  run(...words, "-o", words[1].endsWith(".deanimator") ? path.join(folder, "out.json") : out);
  await validate(out, words.join(" "));
}

await validate(path.join(root, "animators/mannequin.glb"), "the mannequin");
for (const script of filesUnder(path.join(root, "animators"), /\.steps\.json$/)) {
  const animator = script.replace(".steps", "");
  await check("bake", animator, "--script", script);
  run("pack", animator, "-o", path.join(folder, "packed.sinew"));
  await check("bake", path.join(folder, "packed.sinew"), "--script", script);
}
if (hasAssimp === "1") {
  for (const file of filesUnder(path.join(root, "tests/data"), /\.(fbx|bvh)$/)) {
    await check("import", file);
  }
}

if (fs.existsSync(shared)) {
  for (const model of filesUnder(path.join(shared, "assets"), /\.(gltf|glb)$/)) {
    const { clips } = JSON.parse(run("info", model, "--json"));
    await check("bake", model, ...(clips.length > 0 ? ["--clip", clips[0].name] : []));
  }
  for (const animator of filesUnder(shared, /\.deanimator$/)) {
    await check("import", animator);
  }
  if (hasAssimp === "1") {
    const mocap = (name) => path.join(shared, "assets/mocap", `${name}.fbx`);
    for (const file of filesUnder(path.join(shared, "assets/mocap"), /\.(fbx|bvh)$/)) {
      await check("import", file);
    }
    await check("import", ...["skeleton", "walk", "jog", "run"].map(mocap));
  }
} else {
  console.log("skipped: the shared files are absent, so only the project's own are checked");
}
console.log(`${checked} files, ${failed} with errors`);
process.exit(failed > 0 ? 1 : 0);
