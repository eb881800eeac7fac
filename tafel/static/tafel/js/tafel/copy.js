// The offline copy: the page as the server sent it, and beside it the newest lines. The service worker
// shows it. It needs https or localhost, and a phone that cannot keep it just goes without.

/** @template T @param {string} build @param {(cache: Cache) => Promise<T>} work @returns {Promise<T | undefined>} */
async function inCache(build, work) {
  try {
    return await work(await caches.open(build));
  } catch {}
}

/** @param {string} url @param {Tafel} tafel */
export function keepCopy(url, tafel) {
  return inCache(tafel.build, async (cache) => {
    await cache.put(`${url}?lines`, new Response(JSON.stringify(tafel)));
    // On a first visit there was no service worker yet to keep the page.
    if (!(await cache.match(url, { ignoreVary: true }))) await cache.add(url);
  });
}

/** @param {string} url @param {Tafel} tafel @returns {Promise<Tafel | undefined>} */
export function keptCopy(url, { build }) {
  return inCache(build, async (cache) => (await cache.match(`${url}?lines`))?.json());
}

/** @param {string} url @param {Tafel} tafel */
export function dropCopy(url, { build }) {
  return inCache(build, (cache) => cache.delete(url, { ignoreSearch: true, ignoreVary: true }));
}
