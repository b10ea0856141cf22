import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  // These need the release build, and run in .ci/full.
  testIgnore: process.env.FULL ? [] : "*.full.spec.ts",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    screenshot: "only-on-failure",
    actionTimeout: 20_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM || undefined,
      // A name that isn't localhost makes the pages an insecure context, as they are on a home network.
      args: [
        "--host-resolver-rules=MAP tabletop.test 127.0.0.1",
        "--no-proxy-server",
        "--disable-background-networking",
      ],
    },
  },
});
