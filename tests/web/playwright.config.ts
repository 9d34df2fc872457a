import { defineConfig } from '@playwright/test';
import { chromium, project } from './workbench.ts';

export default defineConfig({
  outputDir: `${project}/build-web/test-results`,
  fullyParallel: true,
  workers: '100%',
  forbidOnly: true,
  reporter: 'dot',
  // No test measures time. These only end one that hangs.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: { viewport: { width: 1440, height: 900 }, locale: 'en-GB', actionTimeout: 45_000, launchOptions: chromium },
});
