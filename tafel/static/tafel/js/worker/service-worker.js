// Lets an opened Partie, the calculator and the help load with no connection. Pages always come from
// the server while it answers, and scripts are kept under their build's address, so none goes stale.
// The server puts `BUILD` in front of this file.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const TAFEL = /^\/t\/[\w-]+\/$/;
const PATIENCE = 4000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (BUILD.files.includes(path)) {
    event.respondWith(caches.match(path, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (request.method === "POST" && /^\/t\/[\w-]+\/delete$/.test(path)) {
    event.waitUntil(forget(path.replace(/delete$/, "")));
  } else if (request.mode === "navigate" && request.method === "GET") {
    if (path === "/") event.respondWith(fetch(request).catch(lastOpened));
    else if (TAFEL.test(path) || ["/calculator", "/help"].includes(path))
      event.respondWith(page(request, path));
  }
});

async function install() {
  const cache = await caches.open(BUILD.name);
  await cache.addAll([...BUILD.files, "/calculator"]);
  await worker.skipWaiting();
}

async function dropOtherBuilds() {
  for (const name of await caches.keys()) if (name !== BUILD.name) await caches.delete(name);
  await worker.clients.claim();
}

/** A Tafel's page, and the lines that its script keeps beside it. @param {string} path */
async function forget(path) {
  const cache = await caches.open(BUILD.name);
  await cache.delete(path, { ignoreSearch: true, ignoreVary: true });
}

/** @param {Request} request @param {string} path @returns {Promise<Response>} */
async function page(request, path) {
  const cache = await caches.open(BUILD.name);
  const kept = await cache.match(path, { ignoreVary: true });
  const fresh = fetch(request).then(async (response) => {
    if (response.status === 404) await forget(path);
    if (response.ok) await cache.put(path, response.clone());
    return response.status >= 500 && kept ? kept : response;
  });
  if (!kept) return fresh;
  return Promise.race([fresh.catch(() => kept), new Promise((done) => setTimeout(done, PATIENCE, kept))]);
}

/** The start page is never kept, as it would keep deleted names. */
async function lastOpened() {
  const cache = await caches.open(BUILD.name);
  const paths = (await cache.keys()).map((request) => new URL(request.url).pathname);
  return Response.redirect(paths.filter((path) => TAFEL.test(path)).pop() ?? "/calculator");
}
