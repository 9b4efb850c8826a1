/**
 * Keeps the site for use offline, and leaves every request that is not the site's alone.
 *
 * Pages come from the host whenever it answers, so a redeploy shows at the next load. A page names
 * its assets by their hashes and is stored only after them, so versions never mix.
 */

import type { Answer, Question } from "./offline";

/** The generator writes this ahead of the script. */
declare const SITE: {
  /** Stands in every page that was built with these assets. */
  stamp: string;
  pages: string[];
  pictures: string[];
  /** Each asset's integrity hash, by its path. Each is stored once it is fetched. */
  hashes: Record<string, string>;
  first: string[];
  /** What a first visit stores only when its page says that the link is free. */
  later: string[];
  /** The size of each asset that is stored only on its first use, or on request. */
  rest: Record<string, number>;
};

/** The parts of a service worker's scope that are used here. The DOM's types leave them out. */
interface WorkerEvent {
  request: Request;
  data: Question;
  source: { postMessage(answer: Answer): void };
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** How long the host has to deliver a file of which there is a stored copy. */
const PATIENCE_MS = 3000;

const { scope } = self.registration;
const cacheName = `proofbox:${scope}`;
const urlsOf = (paths: string[]) => new Set(paths.map((path) => scope + path));
const pages = urlsOf(SITE.pages);
const pictures = urlsOf(SITE.pictures);
/** By the decoded address, since a link may escape a character such as `@` or leave it. */
const unhashed = new Map([...pages, ...pictures].map((url) => [decodeURIComponent(url), url]));
const first = urlsOf(SITE.first);
const whole = urlsOf([...SITE.first, ...SITE.later]);
const assets = new Map(Object.entries(SITE.hashes).map(([path, hash]) => [scope + path, hash]));

function stored(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName, ignoreVary: true });
}

async function storeAssets(urls: Set<string>): Promise<void> {
  const cache = await caches.open(cacheName);
  const store = async (url: string) => {
    if (!(await stored(url))) await cache.add(new Request(url, { integrity: assets.get(url) }));
  };
  await Promise.all([...urls].map(store));
}

/** A request with `integrity` would hold back every byte until the last, and show no progress. */
async function storeIfSound(url: string, response: Response): Promise<void> {
  const hash = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  const integrity = `sha256-${btoa(String.fromCharCode(...new Uint8Array(hash)))}`;
  if (integrity === assets.get(url)) await (await caches.open(cacheName)).put(url, response);
}

async function storePage(cache: Cache, url: string): Promise<void> {
  const html = await (await fetch(url, { cache: "no-cache" })).text();
  if (!html.includes(SITE.stamp)) throw new Error(`${url} is from another deployment`);
  // A new response, because one that was redirected cannot answer a navigation.
  await cache.put(url, new Response(html, { headers: { "Content-Type": "text/html" } }));
}

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  // A copy that is there gives way only to a whole one.
  await storeAssets(self.registration.active ? whole : first);
  await cache.addAll([...pictures].map((url) => new Request(url, { cache: "no-cache" })));
  await Promise.all([...pages].map((url) => storePage(cache, url)));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const cache = await caches.open(cacheName);
  const isOld = ({ url }: Request) => ![pages, pictures, assets].some((urls) => urls.has(url));
  await Promise.all((await cache.keys()).filter(isOld).map((request) => cache.delete(request)));
  await self.clients.claim();
}

async function answer({ data, source }: WorkerEvent): Promise<void> {
  if (data !== "tell") await storeAssets(whole).catch(() => {});
  if (data === "everything") await storeAssets(urlsOf(Object.keys(SITE.rest))).catch(() => {});
  const kept = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  const holds = (urls: Set<string>) => [...urls].every((url) => kept.has(url));
  const missing = Object.entries(SITE.rest).filter(([path]) => !kept.has(scope + path));
  source.postMessage({
    stored: holds(pages) ? (holds(whole) ? "whole" : "part") : "none",
    restBytes: missing.reduce((sum, [, size]) => sum + size, 0),
  });
}

/** The host's answer, unless the host is out of reach, failing or hanging. */
async function freshest(request: Request, url: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const delivered = fresh
    .then(async (response) => {
      await response.clone().blob();
      return response.status < 500 && response.status !== 429 ? response : undefined;
    })
    .catch(() => undefined);
  const patience = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return (await Promise.race([delivered, patience])) ?? (await stored(url)) ?? fresh;
}

async function asset(request: Request): Promise<Response> {
  const kept = await stored(request.url);
  if (kept) return kept;
  const response = await fetch(request);
  storeIfSound(request.url, response.clone()).catch(() => {});
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(answer(event)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (assets.has(request.url)) return event.respondWith(asset(request));
  const { origin, pathname } = new URL(request.url);
  const path = decodeURIComponent(origin + pathname);
  // Hosts serve a page at several addresses: with or without a closing slash or `.html`.
  const others = [`${path}.html`, path.replace(/(\/|\/index(\.html)?)?$/, "/")];
  const spellings = request.mode === "navigate" ? [path, ...others] : [path];
  const url = spellings.map((spelling) => unhashed.get(spelling)).find(Boolean);
  if (url) event.respondWith(freshest(request, url));
});
