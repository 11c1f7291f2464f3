// Bundles the front end into the Python package. `node build.js scan stage` builds those parts alone.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, transform } from "esbuild";
import { FONT_PACKS } from "./fonts.js";

const out = "../src/bloom_arena/static";
const options = { bundle: true, minify: true, target: "es2022", logLevel: "warning" };
const manifest = (name) => JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));

// The runner travels into each frame as text, so the bundles that make frames carry it as a string.
async function withRunner(entryPoints, output = { outdir: out }) {
  const runner = await build({ ...options, entryPoints: ["stage/runner.ts"], write: false });
  const define = { RUNNER_SOURCE: JSON.stringify(runner.outputFiles[0].text) };
  return build({ ...options, entryPoints, ...output, define, external: ["*.woff2"] });
}

const parts = {
  scan: () =>
    build({ ...options, entryPoints: ["scan/index.ts"], globalName: "scan", outfile: `${out}/scan.js` }),
  async tailwind() {
    const reset = await transform(readFileSync("node_modules/@unocss/reset/tailwind.css"), {
      loader: "css",
      minify: true,
    });
    // quickjs has no TextDecoder, which the library makes for its source maps alone.
    const define = { RESET: JSON.stringify(reset.code), TextDecoder: "Object" };
    await build({
      ...options,
      entryPoints: ["scan/tailwind.ts"],
      globalName: "tailwind",
      outdir: out,
      define,
    });
  },
  stage: () => withRunner({ recorder: "stage/recorder.ts" }),
  lettering: () =>
    build({ ...options, entryPoints: ["stage/lettering.ts"], globalName: "lettering", outdir: out }),
  async ui() {
    await withRunner({ app: "ui/app.tsx", style: "ui/style.css" });
    cpSync("ui/index.html", `${out}/index.html`);
  },
  async phone() {
    await build({ ...options, entryPoints: ["phone/phone.tsx"], outdir: out });
    await build({ ...options, entryPoints: ["phone/phone.css"], outdir: out, external: ["*.woff2"] });
    cpSync("phone/phone.html", `${out}/phone.html`);
  },
  gallery: () => withRunner({ gallery: "gallery/index.ts", "gallery-style": "gallery/style.css" }),
  assets() {
    for (const name of ["p5-1", "p5-2"]) {
      cpSync(`node_modules/${name}/lib/p5.min.js`, `${out}/p5/${manifest(name).version}.js`);
    }
    cpSync("node_modules/inter-ui/variable/InterVariable.woff2", `${out}/inter.woff2`);
    mkdirSync(`${out}/fonts`, { recursive: true });
    for (const [name, faces] of Object.entries(FONT_PACKS)) {
      writeFileSync(`${out}/fonts/${name}.json`, JSON.stringify(faces()));
    }
    // For `stage/smoothing.conf`.
    cpSync("node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf", `${out}/fonts/DejaVuSans.ttf`);
    writeFileSync(
      `${out}/LICENSES.txt`,
      shipped()
        .map(notice)
        .join(`\n\n${"=".repeat(80)}\n\n`),
    );
  },
};

// Every library that the bundles can hold: the dependencies and, from the lock file, their own.
function shipped() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.entries(packages)
    .filter(([path, { dev, optional }]) => path && !dev && !optional && !path.includes("@types/"))
    .map(([path]) => path.replace("node_modules/", ""));
}

function notice(folder) {
  const { name, version, license, repository } = manifest(folder);
  const file = readdirSync(`node_modules/${folder}`).find((each) => /^licen[cs]e/i.test(each));
  const terms = file
    ? readFileSync(`node_modules/${folder}/${file}`, "utf8")
    : "Its terms are with its source.";
  // A manifest names its repository as "owner/name", by any kind of Git address, or not at all.
  const path = (repository?.url ?? repository)?.replace(/^.*github(\.com)?[:/]|\.git$/g, "");
  const source = path ? `Source: https://github.com/${path}\n` : "";
  return `${name} ${version} (${license})\n${source}\n${terms}`;
}

// The stage's tests play sketches without the page around them, so `playback` prints a bundle for them.
const printed = ({ outputFiles }) => process.stdout.write(outputFiles[0].text);
const playback = () => withRunner(["stage/playback.ts"], { globalName: "stage", write: false }).then(printed);

mkdirSync(out, { recursive: true });
const asked = process.argv.slice(2);
for (const name of asked.length ? asked : Object.keys(parts)) await { ...parts, playback }[name]();
