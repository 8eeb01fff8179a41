// On every page of the phone app.

import { keepWorkerAwake } from "../shared/worker-link.js";

keepWorkerAwake();
