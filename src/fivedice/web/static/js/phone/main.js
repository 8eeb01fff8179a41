// On every page of the phone app.

import { keepWorkerAwake } from "../worker-link.js";

keepWorkerAwake();
