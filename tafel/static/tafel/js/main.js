// Every page loads this one script. Each part looks for what it serves.
import { data } from "./browser/dom.js";
import { takeAttendance } from "./pages/attendance.js";
import { startCalculator } from "./pages/calculator.js";
import { handOverFiles } from "./pages/files.js";
import { carryForms } from "./pages/forms.js";
import { startLine } from "./pages/line.js";
import { serveLinks } from "./pages/links.js";
import { keepLive } from "./pages/live.js";
import { helpSeating } from "./pages/setup.js";
import { sendWaiting } from "./pages/waiting.js";
import { holdWerten } from "./pages/werten.js";
import { openBook } from "./skat/book.js";
import { startTafel } from "./tafel/page.js";

openBook(data("book"));
if (data("tafel")) startTafel(data("tafel"));
if (data("line")) startLine();
if (data("calculator")) startCalculator(data("calculator"));
if (data("written")) sendWaiting(data("written"));
carryForms();
keepLive();
serveLinks();
helpSeating();
takeAttendance();
handOverFiles();
holdWerten();
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
