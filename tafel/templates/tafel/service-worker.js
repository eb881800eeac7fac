// Lets an opened Partie and the calculator load with no connection. Pages always come from the
// server while it answers, and scripts are kept under their build's address, so none goes stale.
const CACHE = "{{ build }}";
const FILES = [{% for file in files %}"{{ file }}", {% endfor %}"/calculator"];
const TAFEL = /^\/t\/[\w-]+\//;
const PATIENCE = 4000;

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)).then(() => skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const others = caches.keys().then((names) => names.filter((name) => name !== CACHE));
  event.waitUntil(others.then((names) => Promise.all(names.map((name) => caches.delete(name)))).then(() => clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const tafel = path.match(TAFEL)?.[0];
  if (path.startsWith("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (request.method === "POST" && [`${tafel}delete`, `${tafel}replace-link`].includes(path)) {
    event.waitUntil(caches.open(CACHE).then((cache) => cache.delete(tafel)));
  } else if (request.mode === "navigate" && request.method === "GET") {
    if ([tafel, "/", "/calculator", "/help"].includes(path)) event.respondWith(page(request, path));
  }
});

async function page(request, path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path, { ignoreVary: true });
  const fresh = fetch(request).then(async (response) => {
    if (response.status === 404) await cache.delete(path);
    // A Tafel keeps its own copy, with every line; the start page would keep deleted names.
    if (response.ok && ["/calculator", "/help"].includes(path)) await cache.put(path, response.clone());
    return response.status >= 500 && kept ? kept : response;
  });
  if (kept) return Promise.race([fresh.catch(() => kept), new Promise((done) => setTimeout(done, PATIENCE, kept))]);
  return path === "/" ? fresh.catch(() => lastOpened(cache)) : fresh;
}

async function lastOpened(cache) {
  const paths = (await cache.keys()).map((request) => new URL(request.url).pathname);
  return Response.redirect(paths.filter((path) => TAFEL.test(path)).pop() ?? "/calculator");
}
