// Every page loads this one script. Each part looks for what it serves.
import { carryForms } from "./pages/forms.js";
import { keepLive } from "./pages/live.js";

carryForms();
keepLive();
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
