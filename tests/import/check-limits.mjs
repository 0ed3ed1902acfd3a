// npm run check:limits [-- PATTERN]: runs the command on each case of limit_cases.mjs under a cap on time and memory.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { inRoot } from "../../wasm/toolchain/paths.mjs";
import { limitCases } from "./limit_cases.mjs";

const capSeconds = 60;
const capGibibytes = 4;
const reportUsage = `import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

function runCapped(file) {
  // Caps on processor time and on writable memory: a loaded machine slows neither, and wasm reserves more than it uses.
  const capped = `ulimit -t ${capSeconds} -d ${capGibibytes * 2 ** 20}; exec "$@"`;
  const hook = `data:text/javascript,${encodeURIComponent(reportUsage)}`;
  const command = [process.execPath, "--import", hook, inRoot("dist", "lib", "cli.js"), file];
  const { status, output } = spawnSync("bash", ["-c", capped, "bash", ...command], {
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    maxBuffer: 2 ** 31,
  });
  return { status, printed: Buffer.concat(output.slice(1, 3)), usage: JSON.parse(String(output[3]) || "{}") };
}

const file = inRoot("build", "limit-case");
mkdirSync(inRoot("build"), { recursive: true });
console.log("| Input | Exit status | Processor time | Peak memory |\n| --- | --- | --- | --- |");
for (const { name, make, status, says } of limitCases.filter((it) => it.name.match(process.argv[2] ?? ""))) {
  writeFileSync(file, make());
  const { usage, ...result } = runCapped(file);
  const seconds = ((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1);
  console.log(`| ${name} | ${result.status} | ${seconds} s | ${Math.round(usage.maxRSS / 1024)} MiB |`);
  if (result.status !== status || !result.printed.includes(says)) {
    console.error(`FAIL: expected status ${status} and "${says}", after:\n${result.printed.subarray(-400)}`);
    process.exitCode = 1;
  }
}
rmSync(file, { force: true });
