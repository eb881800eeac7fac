// Every page loads this one script. Each part looks for what it serves.
import { carryForms } from "./pages/forms.js";
import { serveLinks } from "./pages/links.js";
import { keepLive } from "./pages/live.js";
import { helpSeating } from "./pages/setup.js";

carryForms();
keepLive();
serveLinks();
helpSeating();
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
