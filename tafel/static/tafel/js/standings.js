// Keeps the Endstand current, and leaves the form for the stakes alone.
import { all, one } from "./dom.js";
import { follow } from "./stream.js";

const { url } = one("#result").dataset;

follow(url, async (version) => {
  const shown = one("#result").dataset.version;
  if (String(version) === shown) return;
  const response = await fetch(`${url}standings${location.search}`).catch(() => null);
  if (response?.status === 404) location.reload();
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!one("#result", page) || one("#result", page).dataset.version === shown) return;
  for (const part of all("[data-live]")) part.replaceWith(one(`#${part.id}`, page));
});
