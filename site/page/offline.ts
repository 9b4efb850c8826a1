/** Registers the service worker that keeps the site for use offline. */

export async function keepOffline(site: URL): Promise<void> {
  const script = `${site}proofbox-offline.js`;
  try {
    const existing = await navigator.serviceWorker.getRegistration(site);
    const worker = existing?.active ?? existing?.waiting ?? existing?.installing;
    // A scope has one worker, and registering would evict another app's.
    if (existing?.scope === site.href && worker && worker.scriptURL !== script) return;
    await navigator.serviceWorker.register(script);
  } catch {
    // Plain http and blocked storage allow no service worker. The site works online without it.
  }
}
