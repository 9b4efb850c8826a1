/**
 * Keeps the site for use offline, and leaves every request that is not the site's alone.
 *
 * Pages come from the network whenever there is one, so a redeploy shows at the next load. A page
 * names its assets by their hashes and is stored only after all of them, so versions never mix.
 */

/** The generator writes this ahead of the script. */
declare const SITE: {
  /** Stands in every page that was built with these assets. */
  stamp: string;
  pages: string[];
  /** Each asset's path, and its integrity hash. */
  assets: Record<string, string>;
};

/** The parts of a service worker's scope that are used here. The DOM's types leave them out. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
const pages = new Set(SITE.pages.map((path) => scope + path));
const assets = new Map(Object.entries(SITE.assets).map(([path, hash]) => [scope + path, hash]));
const cacheName = `proofbox:${scope}`;

async function store(): Promise<void> {
  const cache = await caches.open(cacheName);
  const storeAsset = async ([url, integrity]: [string, string]) => {
    if (!(await cache.match(url))) await cache.add(new Request(url, { integrity }));
  };
  const storePage = async (url: string) => {
    const response = await fetch(url, { cache: "no-cache" });
    const html = await response.text();
    if (!html.includes(SITE.stamp)) throw new Error(`${url} is from another deployment`);
    // A new response, because one that was redirected cannot answer a navigation.
    await cache.put(url, new Response(html, { headers: { "Content-Type": "text/html" } }));
  };
  await Promise.all([...assets].map(storeAsset));
  await Promise.all([...pages].map(storePage));
  await self.skipWaiting();
}

async function dropOldFiles(): Promise<void> {
  const cache = await caches.open(cacheName);
  const old = (await cache.keys()).filter(({ url }) => !pages.has(url) && !assets.has(url));
  await Promise.all(old.map((request) => cache.delete(request)));
}

function stored(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName, ignoreVary: true });
}

async function page(request: Request, url: string): Promise<Response> {
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    return (await stored(url)) ?? Response.error();
  }
}

async function asset(request: Request): Promise<Response> {
  return (await stored(request.url)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname.replace(/index\.html$/, "");
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && pages.has(url)) event.respondWith(page(request, url));
  else if (assets.has(request.url)) event.respondWith(asset(request));
});

export {};
