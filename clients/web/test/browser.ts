import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { CARDHALL, Server } from "./server";

const onPath = (program: string) => execSync(`command -v ${program}`).toString().trim();

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
}

/**
 * Drives an ordinary Firefox through WebDriver BiDi. It takes an older Playwright, because from 1.65 on each context
 * sends `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 does not know.
 */
export async function launchFirefox(): Promise<Browser> {
  const { firefox } = await import("playwright-for-firefox");
  const browser: unknown = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
  });
  return browser as Browser;
}

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
export const JAPANESE_PHONE = { ...PHONE, locale: "ja-JP" };

interface Visit extends BrowserContextOptions {
  /** As in the table's pace menu; 0 shows every step at once. */
  pace?: number;
}

export interface Reader {
  /** Picks this reader's text. */
  t: (english: string, japanese: string) => string;
  /** The browser and screen with which they visit. */
  device: Visit;
}

/** Runs a test in English on a desktop, and in Japanese on a phone. */
export function testInBothLanguages(name: string, run: (reader: Reader) => Promise<void>): void {
  test(`${name} (English)`, () => run({ t: (english) => english, device: {} }));
  test(`${name} (Japanese)`, () => run({ t: (_, japanese) => japanese, device: JAPANESE_PHONE }));
}

/** Gives each test a new server, and fails it if a page logs an error, throws, or asks anything of another host. */
export function useHall(binary = CARDHALL, launchBrowser = launch) {
  let browser: Browser;
  let faults: string[] = [];
  const hall = {
    server: undefined as unknown as Server,
    /** The browser itself logs the requests that fail while the server is down. */
    expectsOutage: false,
    /** Every URL that was sent to the server. */
    requests: [] as string[],

    /** Opens the hall as a new person would: with no storage. */
    async visit({ pace = 0, ...options }: Visit = {}, url?: string): Promise<Page> {
      const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...options });
      context.setDefaultTimeout(30_000);
      await context.addInitScript(`if (location.host) localStorage["cardhall.v1.pace"] ??= ${pace}`);
      context.on("weberror", (error) => faults.push(String(error.error().stack)));
      context.on("console", (message) => {
        const isExcused = hall.expectsOutage && message.text().includes("net::ERR_");
        if (message.type() === "error" && !isExcused) faults.push(message.text());
      });
      context.on("request", (request) => {
        hall.requests.push(request.url());
        if (!request.url().startsWith(hall.server.url)) faults.push(`a request to ${request.url()}`);
      });
      const page = await context.newPage();
      await page.goto(url ?? hall.server.url);
      return page;
    },
  };
  before(async () => void (browser = await launchBrowser()));
  after(() => browser.close());
  beforeEach(async () => {
    faults = [];
    Object.assign(hall, { server: await new Server(binary).start(), expectsOutage: false, requests: [] });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await hall.server.remove();
    assert.deepEqual(faults, []);
  });
  return hall;
}

export type Hall = ReturnType<typeof useHall>;
