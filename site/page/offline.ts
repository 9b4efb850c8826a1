/**
 * The page's side of the service worker that keeps the site for use offline. Plain http, sandboxed
 * frames and blocked storage allow no such worker, and the site works online without it.
 */

const SCRIPT = "proofbox-offline.js";

export function isKeptOffline(site: URL): boolean {
  try {
    return navigator.serviceWorker.controller?.scriptURL === site + SCRIPT;
  } catch {
    return false;
  }
}

export async function keepOffline(site: URL): Promise<void> {
  try {
    const existing = await navigator.serviceWorker.getRegistration(site);
    const worker = existing?.active ?? existing?.waiting ?? existing?.installing;
    // A scope has one worker, and registering would evict another app's.
    if (existing?.scope === site.href && worker && worker.scriptURL !== site + SCRIPT) return;
    await navigator.serviceWorker.register(site + SCRIPT);
  } catch {}
}
