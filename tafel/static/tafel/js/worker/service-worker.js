// Opens the app with no connection. It keeps blank pages, which hold nobody's names: their script fills
// them in from the phone's own storage. The server puts `BUILD` in front of this file.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const [START, TAFEL] = ["/blank/start", "/blank/tafel"];
const PAGES = [START, TAFEL, "/calculator", "/help"];
const PATIENCE = 1200;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("message", (event) => event.waitUntil(keep(PAGES)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname: path, search } = new URL(request.url);
  if (BUILD.files.includes(path) || (path === TAFEL && request.mode === "navigate")) {
    event.respondWith(kept(path).then((response) => response ?? fetch(request)));
  } else if (request.mode === "navigate" && request.method === "GET") {
    // A query may set a preference, which only the server's page shows.
    if (path === "/") event.respondWith(page(request, START, !search));
    else if (/^\/t\/[\w-]+\/$/.test(path)) event.respondWith(page(request, TAFEL, !search));
    else if (PAGES.includes(path)) event.respondWith(page(request, path, !search));
    else if (/^\/[tge]\/[^.]+$/.test(path)) event.respondWith(fetch(request).catch(() => wayOut(path)));
  }
});

async function install() {
  await keep([...BUILD.files, ...PAGES]);
  await worker.skipWaiting();
}

/** @param {string[]} paths */
async function keep(paths) {
  await (await caches.open(BUILD.name)).addAll(paths);
}

async function dropOtherBuilds() {
  for (const name of await caches.keys()) if (name !== BUILD.name) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {string} path */
function kept(path) {
  return caches.match(path, { ignoreVary: true }).catch(() => undefined);
}

/**
 * The server's page, or the kept one if the server fails or, unless one has to wait for it, is slow.
 * @param {Request} request @param {string} instead @param {boolean} isInAHurry @returns {Promise<Response>}
 */
async function page(request, instead, isInAHurry) {
  const [fresh, blank] = [fetch(request), await kept(instead)];
  if (!blank) return fresh;
  const answer = fresh.then((response) => (response.status >= 500 ? blank : response)).catch(() => blank);
  if (!isInAHurry) return answer;
  return Promise.race([answer, new Promise((done) => setTimeout(done, PATIENCE, blank))]);
}

/** From a page that needs the server: to its Tafel, or else to the start page, which learns of a Skatrunde. @param {string} path */
function wayOut(path) {
  const [tafel] = path.match(/^\/t\/[\w-]+\//) ?? [];
  const [, group] = path.match(/^\/g\/([\w-]+)/) ?? [];
  return Response.redirect(tafel ?? (group ? `/#${group}` : "/"));
}
