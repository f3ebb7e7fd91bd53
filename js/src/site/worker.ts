// Keeps the site for when there is no network. It goes in front of JupyterLite's service worker.

interface WorkerEvent extends Event {
  request: Request;
  data: { keep?: string[] };
  source: { postMessage(message: string): void };
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

const TOP = new URL(".", location.href).href;
/** JupyterLite answers these itself, from the learner's files. */
const NOT_FILES = /\/api\/(drive|stdin|service-worker)/;
/** A name with a hash in it never has other contents, so there is no need to ask the host. */
const UNCHANGING = /\/python-\w{10}\/|[./]([0-9a-f]{7,}|[A-Z0-9]{8})\.(js|woff2?)$/;

/** A query only tells the page what to open, or is there to get round a cache. */
const nameOf = (url: string) => url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");

/** A network that has stalled counts as none, after this many ms. */
const PATIENCE = 8000;
const tooSlow = () => new Promise<never>((_, fail) => setTimeout(fail, PATIENCE));

async function fetchAndKeep(url: string): Promise<Response> {
  const [cache, name] = [await caches.open(TOP), nameOf(url)];
  const kept = await cache.match(name);
  if (kept && UNCHANGING.test(name)) return kept;
  try {
    const asking = fetch(name, { cache: UNCHANGING.test(name) ? "default" : "no-cache" });
    const response = await (kept ? Promise.race([asking, tooSlow()]) : asking);
    if (kept && response.status >= 500) return kept;
    // A browser refuses a page that a worker got by following a redirect.
    const plain = response.redirected ? new Response(response.body, response) : response;
    if (plain.ok)
      cache.put(name, plain.clone()).catch(console.warn); // The store may be full.
    else if (plain.status === 404) await cache.delete(name);
    return plain;
  } catch (error) {
    if (kept) return kept;
    throw error;
  }
}

/** Fetches each, and drops any Python of an earlier build. */
async function keep(urls: string[]): Promise<void> {
  for (const url of urls) await (await fetchAndKeep(url)).blob();
  const cache = await caches.open(TOP);
  for (const { url } of await cache.keys()) {
    if (url.startsWith(`${TOP}python-`) && !urls.includes(url)) await cache.delete(url);
  }
}

self.addEventListener("fetch", (event) => {
  const { request } = event as WorkerEvent;
  const isAFile = request.url.startsWith(TOP) && !NOT_FILES.test(request.url);
  if (request.method === "GET" && isAFile) {
    (event as WorkerEvent).respondWith(fetchAndKeep(request.url));
  }
});

self.addEventListener("message", (event) => {
  const { data, source } = event as unknown as WorkerEvent;
  if (!data.keep) return;
  const kept = keep(data.keep.filter((url) => url.startsWith(TOP)));
  (event as unknown as WorkerEvent).waitUntil(kept.then(() => source.postMessage("kept")));
});

export {};
