// Imported before the program, so that a worker starts up while that is being unpacked.

import EngineWorker from "./worker?worker&inline";

export const firstWorker = new EngineWorker();
